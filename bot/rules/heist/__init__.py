"""Heists: a plan, and a run over it."""

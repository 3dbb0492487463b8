"""Preparing a heist, and running it."""

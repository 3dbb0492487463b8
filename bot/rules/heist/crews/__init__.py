"""Simulated crews, which play a plan through the real rules to find its odds."""

"""Combination locks: guess three hidden actions in order."""

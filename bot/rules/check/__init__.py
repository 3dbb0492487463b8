"""Checks: one d20 and a skill, which get the crew past either way."""

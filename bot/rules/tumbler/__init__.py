"""Tumbler locks: set every tumbler on a map of cubes."""

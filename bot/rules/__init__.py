"""The games: pure functions over frozen state."""

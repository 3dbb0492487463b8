"""What the table sees of a lock of any game."""

"""Making, finding, playing and showing a lock of any game."""

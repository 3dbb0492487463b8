"""A riddle lock's card."""

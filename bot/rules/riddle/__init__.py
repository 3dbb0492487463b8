"""The riddle: a password, or a door that talks."""

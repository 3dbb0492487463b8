"""How a check looks and reads."""

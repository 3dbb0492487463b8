"""How a combination lock looks and reads."""

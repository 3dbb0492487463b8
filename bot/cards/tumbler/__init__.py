"""How a tumbler lock looks and reads."""

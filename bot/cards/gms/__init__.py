"""What a GM sees in private."""

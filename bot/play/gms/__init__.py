"""What a GM can do besides making locks and heists."""

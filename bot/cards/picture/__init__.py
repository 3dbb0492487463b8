"""What pictures are made with: sprites drawn once, on one fixed palette, then pasted."""

"""A tumbler lock as a picture: sprites drawn once, on one fixed palette, then pasted."""

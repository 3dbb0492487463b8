"""A thief's sheet, panel and forms."""

"""Bytes to rows and back. The rules see only rows."""

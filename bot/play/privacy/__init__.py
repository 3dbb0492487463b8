"""A user's own data: a copy of it, or its deletion."""

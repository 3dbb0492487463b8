"""A campaign's card, its fence and its ending."""

"""What a game designer would edit. Only bot/content.py reads it."""

"""Discord itself: the client, its commands' registration, replies, and delivering what is owed."""

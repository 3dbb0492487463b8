"""One function for each thing a user can ask, shared by its button and its command: play it, then show it."""

"""A heist's preview, announcements and recap."""

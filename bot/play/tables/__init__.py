"""What a channel has chosen for itself: its time zone and its language."""

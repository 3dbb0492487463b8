"""The practice table: the real bot behind simcord's browser preview."""

"""Players' sheets and kits."""

"""One thin cog a command group, and a router for buttons and forms. Both hand over to cogs/answers."""

import bot  # noqa: F401 - first, since it serves the released names that have moved, ours too

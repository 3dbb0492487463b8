"""One thin cog a command group, and a router for buttons and forms. Both hand over to cogs/answers."""

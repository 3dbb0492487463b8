from discord import app_commands
from discord.ext import commands

from bot.chat.client import Lockwright
from bot.words import msg
from cogs import suggestions
from cogs.answers import tables
from cogs.exchange import Interaction, serve
from cogs.options import given


class TableCommand(commands.Cog):
    @app_commands.command(description=msg("See or set this channel's language and time zone"))
    @app_commands.describe(
        language=msg("The language of every card here; none clears it"),
        timezone=msg("A city in your time zone, for the daily heist; none clears it"),
        everywhere=msg("Make it the server's default (needs Manage Server)"),
    )
    @app_commands.autocomplete(language=suggestions.language, timezone=suggestions.timezone)
    async def table(
        self,
        interaction: Interaction,
        language: str | None = None,
        timezone: str | None = None,
        everywhere: bool = False,
    ) -> None:
        await serve(interaction, tables.show_or_change, given(interaction), everywhere)


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(TableCommand())

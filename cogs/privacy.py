from discord import app_commands
from discord.ext import commands

from bot.chat.client import Lockwright
from bot.words import msg
from cogs.answers import privacy
from cogs.exchange import Interaction, serve


class PrivacyCommands(commands.GroupCog, group_name="privacy", group_description=msg("Your data")):
    @app_commands.command(description=msg("Get a copy of what the bot stores about you"))
    async def export(self, interaction: Interaction) -> None:
        await serve(interaction, privacy.step, "export")

    @app_commands.command(description=msg("Delete all that the bot stores about you; it asks first"))
    async def delete(self, interaction: Interaction) -> None:
        await serve(interaction, privacy.step, "ask")


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(PrivacyCommands())

from discord import app_commands
from discord.ext import commands

from bot.cards.ids import Topic
from bot.chat.client import Lockwright
from bot.words import msg
from cogs.answers import reference
from cogs.exchange import Interaction, serve


class HelpCommand(commands.Cog):
    @app_commands.command(description=msg("How to play, and how to run locks as a GM"))
    @app_commands.describe(topic=msg("What about; by default, how to play"))
    async def help(self, interaction: Interaction, topic: Topic = "play") -> None:
        await serve(interaction, reference.help_on, topic)


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(HelpCommand())

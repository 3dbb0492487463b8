import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Lockwright
from bot.rules.thief import Grade
from bot.words import msg
from cogs import suggestions
from cogs.answers import thieves
from cogs.exchange import Interaction, serve
from cogs.options import given


class ThiefCommands(commands.GroupCog, group_name="thief", group_description=msg("Your thieves and their picks")):
    @app_commands.command(name="set", description=msg("Change your thief's sheet, or make a new thief"))
    @app_commands.describe(
        name=msg("Which thief; a new name makes a new one"),
        modifier=msg("Thieves' tools bonus, for 5e: Dex + proficiency, not a roll"),
        level=msg("Thief level, for B/X"),
        rank=msg("Skill with tumbler locks; by default it follows your modifier or level"),
        bonus=msg("A tumbler bonus from 0 to 5, in place of the rank's"),
        reliable=msg("On a DC or a test, your d20 never counts as under 10"),
    )
    @app_commands.autocomplete(name=suggestions.thief, rank=suggestions.own_rank)
    async def set_(
        self,
        interaction: Interaction,
        name: str | None = None,
        modifier: int | None = None,
        level: int | None = None,
        rank: str | None = None,
        bonus: int | None = None,
        reliable: bool | None = None,
    ) -> None:
        await serve(interaction, thieves.set_sheet, given(interaction))

    @app_commands.command(description=msg("Restock your picks, or take another grade in hand"))
    @app_commands.describe(
        cheap=msg("How many cheap picks, all fresh"),
        standard=msg("How many standard picks, all fresh"),
        fine=msg("How many fine picks, all fresh"),
        use=msg("The grade to take in hand"),
    )
    async def kit(
        self,
        interaction: Interaction,
        cheap: int | None = None,
        standard: int | None = None,
        fine: int | None = None,
        use: Grade | None = None,
    ) -> None:
        await serve(interaction, thieves.set_kit, given(interaction))

    @app_commands.command(description=msg("Look at a thief's sheet"))
    @app_commands.describe(
        player=msg("Whose; by default yours"), name=msg("Which thief; by default the one in use here")
    )
    @app_commands.autocomplete(name=suggestions.thief)
    async def show(self, interaction: Interaction, player: discord.User | None = None, name: str | None = None) -> None:
        player_id, player_name = (player.id, player.display_name) if player else (None, "")
        await serve(interaction, thieves.show, player_id, name, player_name)

    @app_commands.command(description=msg("Choose which of your thieves plays in this channel"))
    @app_commands.describe(name=msg("Which thief"))
    @app_commands.autocomplete(name=suggestions.thief)
    async def use(self, interaction: Interaction, name: str | None = None) -> None:
        await serve(interaction, thieves.use, name)

    @app_commands.command(description=msg("Delete one of your thieves"))
    @app_commands.describe(name=msg("Which thief; by default the one in use here"))
    @app_commands.autocomplete(name=suggestions.thief)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        await serve(interaction, thieves.delete, name)


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(ThiefCommands())

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Lockwright
from bot.play.locks.finding import Typed
from bot.rules.taps import Move
from bot.rules.tumbler.board import Effect, Movement
from bot.words import msg
from cogs import suggestions
from cogs.answers import locks, reference
from cogs.exchange import Interaction, serve
from cogs.options import LOCK, NEW_LOCK, TUMBLER_RULE, given


class TumblerCommands(
    commands.GroupCog, group_name="tumbler", group_description=msg("Tumbler locks: dice, traps and picks")
):
    @app_commands.command(description=msg("Put a tumbler lock on the table"))
    @app_commands.describe(**NEW_LOCK, **TUMBLER_RULE)
    @app_commands.autocomplete(tumblers=suggestions.tumblers, map=suggestions.shape)
    async def new(
        self,
        interaction: Interaction,
        name: str | None = None,
        tumblers: str | None = None,
        map: str | None = None,
        movement: Movement | None = None,
        traps: Literal["random", "none"] | None = None,
        effect: Effect | None = None,
        turns: int | None = None,
        needs: Literal["fine"] | None = None,
        description: str | None = None,
        inside: str | None = None,
        picker: discord.User | None = None,
        solo: bool = False,
        force: str | None = None,
        wait: bool = False,
    ) -> None:
        await serve(interaction, locks.create, "tumbler", given(interaction), picker, solo, wait)

    @app_commands.command(description=msg("Play whatever is due on a tumbler lock: a roll, a disarm or a move"))
    @app_commands.describe(tumbler=msg("Which tumbler to roll for; by default the one under the pick"), lock=LOCK)
    @app_commands.autocomplete(lock=suggestions.tumbler_lock)
    async def roll(self, interaction: Interaction, tumbler: int | None = None, lock: str | None = None) -> None:
        move = Move("roll", "" if tumbler is None else str(tumbler))
        await serve(interaction, locks.move, Typed(lock, "tumbler"), move, "command")

    @app_commands.command(description=msg("The odds of a tumbler lock, by simulation"))
    @app_commands.describe(
        **TUMBLER_RULE, rank=msg("The thief's rank; by default the lowest"), picks=msg("How many picks; 3 by default")
    )
    @app_commands.autocomplete(tumblers=suggestions.tumblers, map=suggestions.shape, rank=suggestions.rank)
    async def odds(
        self,
        interaction: Interaction,
        tumblers: str | None = None,
        map: str | None = None,
        movement: Movement | None = None,
        traps: Literal["random", "none"] | None = None,
        effect: Effect | None = None,
        turns: int | None = None,
        needs: Literal["fine"] | None = None,
        rank: str | None = None,
        picks: int | None = None,
    ) -> None:
        await serve(interaction, reference.tumbler_odds, given(interaction))


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(TumblerCommands())

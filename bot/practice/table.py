"""A pretend server with a GM and two players, and serving it until the user stops."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from bot.chat.client import Lockwright
from bot.host.chance import system_dice
from bot.host.running import stop_signal
from bot.host.services import Services
from bot.host.settings import Settings
from bot.practice.page import TablePage, post_welcome
from bot.rules.dice import Dice
from bot.rules.rulebook import Rulebook
from bot.store.database import Database

_SETTLE_SECONDS = 30.0
"""Room for an odds simulation on a slow machine."""


@dataclass
class Table:
    env: simcord.Env
    bot: Lockwright
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    alice: simcord.MemberActor
    bob: simcord.MemberActor


@asynccontextmanager
async def empty_table(book: Rulebook, dice: Dice = system_dice) -> AsyncIterator[Table]:
    with tempfile.TemporaryDirectory(prefix="lockwright-") as folder:
        settings = Settings(database_path=Path(folder) / "practice.db")
        services = Services(settings, book, Database(settings.database_path), dice)
        bot = Lockwright(services, shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=_SETTLE_SECONDS) as env:
                env.backend.bot_user.name = "Lockwright"  # simcord has no public way to name the bot.
                guild = env.create_guild("Practice table")
                channel = guild.create_text_channel("the-heist", topic="Tap a card, or type / for commands.")
                gm, alice, bob = (guild.add_member(env.create_user(name)) for name in ("GM", "Alice", "Bob"))
                yield Table(env, bot, channel, gm, alice, bob)
        finally:
            await services.database.close()  # simcord never closes the bot.


async def lay_out(table: Table) -> None:
    """All three manage the server, so that each can end a solo heist that another began."""
    guild = table.gm.guild
    hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
    for member in (table.gm, table.alice, table.bob):
        table.env.backend.add_member_role(guild.id, member.id, hosts.id)
    post_welcome(table)


async def serve_table(book: Rulebook, *, open_browser: bool) -> None:
    stop = stop_signal()
    async with empty_table(book) as table:
        await lay_out(table)
        async with TablePage(table) as page:
            print(f"The practice table is at {page.url}")
            print("You are Alice; the buttons at the top change to Bob or the GM. Ctrl-C ends it.", flush=True)
            if open_browser and _has_screen():
                await asyncio.to_thread(webbrowser.open, page.url)
            ends = [asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            for end in ends:
                end.cancel()


def _has_screen() -> bool:
    """Without one, webbrowser would start a text browser in this terminal."""
    desktop = sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return desktop and sys.stdout.isatty()

"""Laying the practice table out, and serving it until the user stops."""

import asyncio
import os
import sys
import webbrowser

import discord

from bot.host.running import stop_signal
from bot.practice.page import TablePage, post_welcome
from bot.practice.table import Table, empty_table
from bot.rules.rulebook import Rulebook
from bot.words import ENGLISH, Language


async def lay_out(table: Table) -> None:
    """All three manage the server, so that each can end a solo heist that another began."""
    guild = table.gm.guild
    hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
    for member in (table.gm, table.alice, table.bob):
        table.env.backend.add_member_role(guild.id, member.id, hosts.id)
    post_welcome(table)


async def serve_table(book: Rulebook, *, open_browser: bool, language: Language = ENGLISH) -> None:
    stop = stop_signal()
    async with empty_table(book, language=language) as table:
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

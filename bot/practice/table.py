"""A pretend server with a GM and two players."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import simcord

from bot.chat.client import Lockwright
from bot.host.chance import system_dice
from bot.host.services import Services
from bot.host.settings import Settings
from bot.rules.dice import Dice
from bot.rules.rulebook import Rulebook
from bot.store.database import Database
from bot.words import ENGLISH, Language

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

    @property
    def language(self) -> Language:
        return self.bot.services.languages.of_table(self.gm.guild.id, self.channel.id, 0, "")


@asynccontextmanager
async def empty_table(book: Rulebook, dice: Dice = system_dice, language: Language = ENGLISH) -> AsyncIterator[Table]:
    with tempfile.TemporaryDirectory(prefix="lockwright-") as folder:
        settings = Settings(database_path=Path(folder) / "practice.db")
        services = Services(settings, book, Database(settings.database_path), dice)
        services.languages.usual = language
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

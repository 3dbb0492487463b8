"""What the cogs need from the running bot."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.content import load_languages
from bot.host.chance import system_dice
from bot.host.flood import FloodGuard
from bot.host.languages import Languages
from bot.host.settings import Settings
from bot.host.worker import Worker
from bot.rules.dice import Dice
from bot.rules.rulebook import Rulebook
from bot.rules.views import Forecast
from bot.store.database import Database


@dataclass
class Services:
    settings: Settings
    book: Rulebook
    database: Database
    dice: Dice = system_dice
    now: Callable[[], float] = time.time
    # Not time.monotonic, which stands still at the practice table.
    flood: FloodGuard = field(default_factory=lambda: FloodGuard(time.perf_counter))
    simulator: Worker = field(default_factory=Worker)
    """The worker, by the name that it was released under."""
    in_flight: set[asyncio.Task[Any]] = field(default_factory=set)
    closing: bool = False
    deleting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held for each batch, so that a tap waits for one at most, however many deletions are under way."""
    listing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a page or a status is read, so that taps get their turns within a burst of those."""
    making_daily: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the day's heist is made, so that all who ask meanwhile wait for the same one."""
    forecasts: dict[bytes, Forecast] | None = field(default_factory=dict)
    """The odds of the plans last shown, by a hash of the question. With None, previews show no odds."""
    servers_left: set[int] = field(default_factory=set)
    """Those that removed the bot, until the database has taken note of it."""
    languages: Languages = field(default_factory=lambda: Languages(load_languages()))

    @property
    def worker(self) -> Worker:
        return self.simulator

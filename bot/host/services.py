"""What the cogs need from the running bot."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.host.chance import system_dice
from bot.host.flood import FloodGuard
from bot.host.settings import Settings
from bot.host.worker import Simulator
from bot.rules.dice import Dice
from bot.rules.rulebook import Rulebook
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
    simulator: Simulator = field(default_factory=Simulator)
    in_flight: set[asyncio.Task[Any]] = field(default_factory=set)
    closing: bool = False

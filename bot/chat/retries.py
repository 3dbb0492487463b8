"""Delivering what a crash or a failure left owed, without waiting for anyone to tap."""

import asyncio
import logging
from typing import TYPE_CHECKING

from discord.ext import commands, tasks

from bot.chat.delivery import Delivery, Traffic
from bot.chat.sending import Sender
from bot.host.logs import safe_traceback
from bot.host.services import Services
from bot.play.request import Caller
from bot.rules.events import Person
from bot.store import effects
from bot.store.database import StorageTrouble

if TYPE_CHECKING:
    from bot.chat.client import Lockwright

log = logging.getLogger(__name__)

_CHANNELS_AT_ONCE = 10


class CatchingUp(commands.Cog):
    def __init__(self, client: "Lockwright", services: Services, traffic: Traffic) -> None:
        self._client, self._services, self._traffic = client, services, traffic

    async def cog_load(self) -> None:
        self.deliver.start()

    async def cog_unload(self) -> None:
        self.deliver.cancel()

    @tasks.loop(seconds=10)
    async def deliver(self) -> None:
        try:
            due = await self._services.database.read(lambda db: effects.channels_due(db, self._services.now()))
        except StorageTrouble:
            return

        async def work() -> None:
            while due and not self._services.closing:
                await self._deliver_in(*due.pop())

        await asyncio.gather(*(work() for _ in due[:_CHANNELS_AT_ONCE]))

    async def _deliver_in(self, place: int, channel: int) -> None:
        nobody = Caller(0, Person(0, ""), place, channel, channel)
        try:
            await Delivery(self._services, self._traffic, nobody, Sender(self._client, channel)).run()
        except Exception as error:  # One channel's trouble must not end the loop for all.
            log.error("A delivery failed:\n%s", safe_traceback(error))

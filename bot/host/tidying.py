"""Deleting data that is no longer needed."""

import logging
from collections.abc import Callable

from discord.ext import commands, tasks
from discord.guild import Guild

from bot.host.services import Services
from bot.store import forgetting
from bot.store.database import StorageTrouble, Transaction

log = logging.getLogger(__name__)


class Tidying(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services

    async def cog_load(self) -> None:
        self.expire.start()

    async def cog_unload(self) -> None:
        self.expire.cancel()

    @tasks.loop(hours=6)
    async def expire(self) -> None:
        await self._delete(lambda db: forgetting.expire(db, self.services.now(), self.services.settings.retention_days))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: Guild) -> None:
        await self._delete(lambda db: forgetting.forget_place(db, guild.id))

    async def _delete(self, batch: Callable[[Transaction], bool]) -> None:
        try:
            while await self.services.database.write(batch):
                pass
            await self.services.database.scrub()
        except StorageTrouble as trouble:
            log.warning("The database is %s, so some old data will be deleted later.", trouble)

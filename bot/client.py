"""The Discord client: loads the cogs, registers their commands, and tidies the database."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cards.notices import notice
from bot.logs import safe_traceback
from bot.registration import register_commands
from bot.replies import Reply
from bot.services import Services
from bot.store import forgetting
from bot.store.database import StorageTrouble

log = logging.getLogger(__name__)

EXTENSIONS = ("lock", "tumbler", "thief", "heist", "gm", "privacy", "help", "router")
# Answering needs no permission. These are for editing an older card, and for posting when an answer has failed.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
FINISH_SECONDS = 10


class GatewayUnreachable(ConnectionError):
    pass


class _Tree(app_commands.CommandTree["Lockwright"]):
    async def on_error(
        self, interaction: discord.Interaction["Lockwright"], error: app_commands.AppCommandError, /
    ) -> None:
        """Commands handle their own errors. This is for one that never reached a cog, such as an outdated one."""
        level = logging.ERROR if isinstance(error, app_commands.CommandInvokeError) else logging.WARNING
        log.log(level, "A command could not be run:\n%s", safe_traceback(error))
        reply = Reply(interaction)
        if interaction.type is discord.InteractionType.autocomplete:
            await reply.suggest({})
        else:
            await reply.private(
                notice("I couldn't read that command; it may have changed. Restart Discord and try again.")
            )
        await reply.close()


class Lockwright(commands.AutoShardedBot):
    def __init__(self, services: Services, **options: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            **options,
        )
        self.services = services
        self.was_ready = False
        self._launching: set[int] = set()

    async def setup_hook(self) -> None:
        await self.services.database.open()
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")
        await register_commands(self.tree, self.services.database, self.services.settings.dev_guild_id)
        log.info(
            "Invite the bot to a server: %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        )
        self.expire_old_data.start()

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        """discord.py calls this again every 5 s for ever when it fails. Giving up lets bot/hosting.py back off."""
        if shard_id in self._launching:
            raise GatewayUnreachable
        self._launching.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def finish(self) -> None:
        """Turns new taps away, and waits for those in flight."""
        self.services.closing = True
        if self.services.in_flight:
            await asyncio.wait(self.services.in_flight, timeout=FINISH_SECONDS)

    async def close(self) -> None:
        self.expire_old_data.cancel()
        try:
            await super().close()
        finally:
            await self.services.database.close()

    async def on_ready(self) -> None:
        self.was_ready = True
        log.info("Ready, in %d servers.", len(self.guilds))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        try:
            while await self.services.database.write(lambda db: forgetting.forget_place(db, guild.id)):
                pass
        except StorageTrouble as trouble:
            log.warning(
                "The database is %s, so the data of a server that was left will stay until it expires.", trouble
            )

    @tasks.loop(hours=6)
    async def expire_old_data(self) -> None:
        services = self.services
        try:
            while await services.database.write(
                lambda db: forgetting.expire(db, services.now(), services.settings.retention_days)
            ):
                pass
        except StorageTrouble as trouble:
            log.warning("The database is %s, so old data will be deleted later.", trouble)

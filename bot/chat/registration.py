"""Telling Discord the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.host.settings import BadSetting, Settings
from bot.store import bookkeeping
from bot.store.database import Database

log = logging.getLogger(__name__)


async def register_commands(tree: app_commands.CommandTree[Any], database: Database, settings: Settings) -> None:
    guild_id = settings.dev_guild_id
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
        tree.clear_commands(guild=None)
    definitions = json.dumps([command.to_dict(tree) for command in tree.get_commands(guild=guild)], sort_keys=True)
    wanted = f"{guild_id or 0} {hashlib.sha256(definitions.encode()).hexdigest()}"
    key = f"commands of {tree.client.application_id}"
    registered = await database.read(lambda db: bookkeeping.recall(db, key))
    if registered == wanted and not settings.register_anyway:
        return
    try:
        await tree.sync(guild=guild)
    except (discord.Forbidden, discord.NotFound):
        if guild is None:
            raise
        invite = discord.utils.oauth_url(tree.client.application_id or 0, guild=guild)
        raise BadSetting(
            f"The bot is not in the server that DEV_GUILD_ID names. Check the id, or invite it: {invite}"
        ) from None
    if registered and (before := int(registered.split()[0])) != (guild_id or 0):
        await _clear(tree, before)
    await database.write(lambda db: bookkeeping.remember(db, key, wanted))
    log.info("Registered the commands %s.", f"in server {guild_id}" if guild_id else "everywhere")


async def _clear(tree: app_commands.CommandTree[Any], guild_id: int) -> None:
    """Commands that are registered both everywhere and in a server show there twice."""
    try:
        await tree.sync(guild=discord.Object(guild_id) if guild_id else None)
    except (discord.Forbidden, discord.NotFound):
        log.info("The bot has left server %d, so its commands there are gone already.", guild_id)

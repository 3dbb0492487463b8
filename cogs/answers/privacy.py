"""A copy of one's data, or its deletion."""

import asyncio
import gzip

import msgspec

from bot.cards import help as help_cards
from bot.cards import ids
from bot.cards.notices import notice
from bot.play.privacy import own_data as privacy
from cogs.answers.reference import help_on
from cogs.exchange import Exchange

_LARGEST_PLAIN = 4 * 1024 * 1024


async def step(exchange: Exchange, asked: ids.PrivacyStep) -> None:
    match asked:
        case "about":
            await help_on(exchange, "privacy")
        case "export":
            await _export(exchange)
        case "ask":
            await exchange.reply.private(help_cards.confirm_erasure())
        case "delete":
            exchange.spend("heavy")
            await exchange.play(privacy.delete)
            await exchange.services.database.scrub()
            await exchange.reply.instead(notice("Your data is deleted. Messages already in Discord stay there."))


async def _export(exchange: Exchange) -> None:
    exchange.spend("heavy")
    name, data = "lockwright-data.json", msgspec.json.format(msgspec.json.encode(await exchange.look(privacy.export)))
    if len(data) > _LARGEST_PLAIN:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    await exchange.reply.private(help_cards.data_card(name, data))

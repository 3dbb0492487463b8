"""A copy of one's data, or its deletion."""

from bot.cards import help as help_cards
from bot.cards import ids
from bot.host import tidying
from bot.play.privacy import own_data
from cogs.answers import exports
from cogs.answers.reference import help_on
from cogs.exchange import Exchange


async def step(exchange: Exchange, asked: ids.PrivacyStep) -> None:
    match asked:
        case "about":
            await help_on(exchange, "privacy")
        case "export":
            await exports.own_data(exchange, ids.DataPart())
        case "ask":
            await exchange.reply.private(help_cards.confirm_erasure())
        case "delete":
            exchange.spend("heavy")
            done = await tidying.finish(exchange.services, await exchange.play(own_data.ask_deletion))
            await exchange.reply.instead(help_cards.erased(done=done))

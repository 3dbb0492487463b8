"""Exports. The worker writes whatever can grow with a log."""

from bot.cards import exports as cards
from bot.cards import ids
from bot.cards.exports import ExportFile
from bot.cards.heists.recap import heist_file_card
from bot.cards.parts import Download
from bot.host import jobs
from bot.play.heists import plans, runs
from bot.rules.heist.recap import Recap
from bot.rules.refusals import Refusal
from cogs.exchange import Exchange

SMALL_LOG = 2**20
"""A larger one goes in a message of its own, since Discord refuses a message's files all together."""


async def heist(exchange: Exchange) -> None:
    """Whatever becomes of the log, the heist file is sent."""
    exchange.spend("heavy")
    specs, recap = await exchange.look(plans.export)
    heist_file = heist_file_card(specs, recap.heist)
    try:
        log = await _log(exchange, recap, ids.LogPart(recap.heist.id))
    except Exception as error:
        await exchange.reply.private(heist_file)
        if not isinstance(error, Refusal):
            raise
        await exchange.reply.private(cards.no_log_card(str(error)))
        return
    if log.name == "log.txt" and len(log.data) <= SMALL_LOG and not log.then:
        await exchange.reply.private(heist_file.plus(Download(log.name, log.data)))
    else:
        await exchange.reply.private(heist_file)
        await exchange.reply.private(cards.log_file_card(log))


async def more_of_log(exchange: Exchange, at: ids.LogPart) -> None:
    """Like each lock's Log, it is for anyone in the channel."""
    exchange.spend("heavy")
    recap = await exchange.look(runs.story_of, at.heist)
    await exchange.reply.private(cards.log_file_card(await _log(exchange, recap, at)))


async def own_data(exchange: Exchange, at: ids.DataPart) -> None:
    exchange.spend("heavy")
    services, user = exchange.services, exchange.caller.person.id
    await exchange.reply.defer()
    file = await services.worker.run(user, jobs.OWN_DATA, services.database.path.resolve(), user, at)
    await exchange.reply.private(cards.own_data_card(file))


async def _log(exchange: Exchange, recap: Recap, at: ids.LogPart) -> ExportFile:
    services = exchange.services
    await exchange.reply.defer()
    return await services.worker.run(
        exchange.caller.person.id, jobs.HEIST_LOG, services.database.path.resolve(), recap, at
    )

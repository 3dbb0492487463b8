"""Exports. The worker writes whatever can grow with a log."""

from bot.cards import exports as cards
from bot.cards import ids
from bot.cards.exports import ExportFile
from bot.cards.parts import Card, Download
from bot.files.settings import lines_above
from bot.host import jobs
from bot.play.heists import exporting, runs
from bot.rules.heist.recap import Recap
from bot.rules.refusals import Refusal
from cogs.answers import files
from cogs.exchange import Exchange

LONG_LOG = 1_000
"""In taps. A longer one takes a while, and Discord would refuse the heist file too if it refused the log beside it."""


async def heist(exchange: Exchange) -> None:
    """Whatever becomes of the log, the heist file is sent."""
    exchange.spend("heavy")
    rows, recap = await exchange.look(exporting.export)
    send = _file_then_log if sum(tally.taps for _, tally in recap.players) > LONG_LOG else _file_with_log
    heist_file = cards.heist_file_card(await files.write(exchange, rows, lines_above(recap.heist)), recap.heist)
    if recap.heist.stage == "draft":
        await exchange.reply.private(heist_file)
        return
    try:
        await send(exchange, heist_file, recap)
    except Refusal as refusal:
        await exchange.reply.private(cards.no_log_card(refusal.message))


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


async def _file_then_log(exchange: Exchange, heist_file: Card, recap: Recap) -> None:
    await exchange.reply.private(heist_file.plus(cards.LOG_FOLLOWS))
    await exchange.reply.private(cards.log_file_card(await _log(exchange, recap, ids.LogPart(recap.heist.id))))


async def _file_with_log(exchange: Exchange, heist_file: Card, recap: Recap) -> None:
    try:
        log = await _log(exchange, recap, ids.LogPart(recap.heist.id))
    except Exception:
        await exchange.reply.private(heist_file)
        raise
    if log.name == "log.txt" and not log.then:
        await exchange.reply.private(heist_file.plus(Download(log.name, log.data)))
    else:
        await exchange.reply.private(heist_file)
        await exchange.reply.private(cards.log_file_card(log))


async def _log(exchange: Exchange, recap: Recap, at: ids.LogPart) -> ExportFile:
    services = exchange.services
    await exchange.reply.defer()
    caller, database = exchange.caller, services.database.path.resolve()
    return await services.worker.run(caller.person.id, jobs.HEIST_LOG, database, recap, at, caller.language)

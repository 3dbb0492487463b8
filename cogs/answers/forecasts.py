"""A GM's preview or editor: shown at once, and again with the heist's odds when the worker has them."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable

import msgspec
from msgspec.structs import replace

from bot.cards.heists.plan import plan_card
from bot.cards.parts import Card
from bot.host import jobs
from bot.host.worker import JobFailed
from bot.play.heists import forecasting
from bot.rules.heist.crews.odds import HeistQuestion, assumptions
from bot.rules.refusals import Refusal
from bot.rules.views import Forecast, HeistPlan
from bot.store.database import StorageTrouble
from cogs.exchange import Exchange

ShowPlan = Callable[[Card], Awaitable[None]]
_REMEMBERED = 256


async def show_preview(exchange: Exchange, plan: HeistPlan, send: ShowPlan, page: int = 0) -> None:
    await show(exchange, plan, send, lambda shown: plan_card(shown, exchange.book, page))


async def show(exchange: Exchange, plan: HeistPlan, send: ShowPlan, draw: Callable[[HeistPlan], Card]) -> None:
    known = exchange.services.forecasts
    if known is None or not forecasting.has_odds(plan):
        await send(draw(plan))
        return
    question = await exchange.look(forecasting.question_of, plan)
    key = hashlib.sha256(msgspec.json.encode(question, order="deterministic")).digest()
    if key in known:
        await send(draw(replace(plan, forecast=known[key])))
        return
    first, sent = draw(plan), asyncio.Event()

    async def with_odds() -> Card | None:
        await sent.wait()
        try:
            known[key] = forecast = await _forecast(exchange, question)
            if len(known) > _REMEMBERED:
                del known[next(iter(known))]
            stands = await exchange.look(forecasting.still_stands, plan, question)
        except (Refusal, StorageTrouble, JobFailed):
            return None  # Nobody asked for the odds, so a plan that has none, or a full queue, is no news.
        return draw(replace(plan, forecast=forecast)) if stands else None

    caller, reply, late_edits = exchange.caller, exchange.reply, exchange.traffic.late_edits
    await late_edits.start(caller.person.id, caller.interaction, with_odds, lambda card: reply.revise(first, card))
    try:
        await send(first)
    finally:
        sent.set()


async def _forecast(exchange: Exchange, question: HeistQuestion) -> Forecast:
    odds = await exchange.services.worker.run(exchange.caller.person.id, jobs.HEIST_ODDS, question, exchange.book)
    names = tuple(thief.name for thief in question.thieves)
    return Forecast(odds.chance, odds.margin, names, odds.grief.name if odds.grief else "", assumptions(question.rows))

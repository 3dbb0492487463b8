from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot._wrappers.outcome import Outcome, owe
from bot.cards import text
from bot.cards.locks.card import lock_card
from bot.cards.parts import Card
from bot.play.request import Request
from bot.rules.views import LockView
from cogs.answers.showing import post_afresh
from cogs.exchange import Exchange

P = ParamSpec("P")
T = TypeVar("T")


async def announce(exchange: Exchange, outcome: Outcome, private_reply: Card | None = None) -> None:
    await exchange.delivery.note(owe, outcome)
    exchange.secrets_reply = private_reply
    await exchange.deliver()


async def paint_if_possible(exchange: Exchange, lock: LockView) -> bool:
    async with exchange.traffic.cards.take(lock.id):
        painted = lock.message is not None and await exchange.reply.edit(lock.message, lock_card(lock))
    if painted:
        exchange.delivery.painted(lock)
    return painted


async def paint_from_elsewhere(exchange: Exchange, lock: LockView) -> None:
    if not await paint_if_possible(exchange, lock):
        await post_afresh(exchange, lock)


async def jot(
    self: Exchange, step: Callable[Concatenate[Request, P], T], *args: P.args, **kwargs: P.kwargs
) -> T | None:
    return await self.delivery.note(step, *args, **kwargs)


def link(self: Exchange, message: int | None) -> str:
    return text.link(self.caller.place, self.caller.channel, message)

"""Making and playing locks of both games."""

from typing import Literal

import discord

from bot.cards import notices
from bot.cards.gms import secrets
from bot.cards.locks.card import status_of
from bot.cards.notices import notice
from bot.play.locks import moves, posting, showing
from bot.play.locks.finding import Tapped, Which
from bot.play.request import Outcome
from bot.rules.refusals import NeedsNumber, Refusal
from bot.rules.status import GameName
from bot.rules.taps import Move
from bot.rules.typed import Options
from bot.rules.views import LockView
from cogs.answers.showing import paint_tapped, post_afresh
from cogs.exchange import Exchange

Origin = Literal["card", "command", "aside"]
"""Where a move was asked for: on the lock's card, by a command, or in a private reply."""

_SECRET_OPTIONS = ("combination", "map", "inside")


async def create(exchange: Exchange, game: GameName, options: Options, picker: discord.User | None, solo: bool) -> None:
    if picker and picker.bot:
        raise Refusal("A bot can't pick a lock. Choose a player as the picker.")
    gm_view, _ = await exchange.play(posting.new_lock, game, options, picker.id if picker else None, solo)
    private = None
    if gm_view:
        private = secrets.created(gm_view, exchange.book)
    elif any(option in options for option in _SECRET_OPTIONS):
        private = notice("Your solo lock is below. This reply is private so that nobody reads your options.")
    if private:
        await exchange.reply.private(private)
    exchange.secrets_reply = private


async def move(exchange: Exchange, which: Which, asked: Move, origin: Origin) -> None:
    await _show_move(exchange, await exchange.play(moves.play, which, asked), asked, origin)


async def move_with_number(exchange: Exchange, which: Tapped, asked: Move, options: Options) -> None:
    numbers = {option: options[option] for option in ("modifier", "level") if option in options}
    outcome = await exchange.play(moves.play_with_number, which, asked, numbers)
    await _show_move(exchange, outcome, asked, "card" if exchange.reply.tapped else "command")


async def show(exchange: Exchange, which: Which) -> None:
    await post_afresh(exchange, await exchange.look(showing.show, which))


async def ask_give_up(exchange: Exchange, lock_id: int) -> None:
    lock = await exchange.look(showing.show, Tapped(lock_id))
    await exchange.reply.instead(notices.confirm_give_up(lock) if lock.in_play else notice(_over(lock)))


async def _show_move(exchange: Exchange, outcome: Outcome, asked: Move, origin: Origin) -> None:
    lock, refusal, reply = outcome.lock, outcome.refusal, exchange.reply
    assert lock is not None
    if outcome.stale and origin == "card":
        await paint_tapped(exchange, lock)
    if isinstance(refusal, NeedsNumber):
        await reply.form(notices.number_form(lock, asked, refusal))
    elif refusal:
        await reply.private(notices.refused_at(lock, refusal, outcome.kit))
    elif outcome.stale and origin != "card":
        moved_on = "The lock has moved on since then, so nothing was played. Look at its card and try again."
        await reply.instead(notice(moved_on if lock.in_play else _over(lock)))
    elif not outcome.stale:
        await _show_played(exchange, lock, asked, origin)


async def _show_played(exchange: Exchange, lock: LockView, asked: Move, origin: Origin) -> None:
    stopped = notices.stopped(lock) if asked.kind == "stop" else None
    if origin == "card":
        await paint_tapped(exchange, lock)
        if stopped:
            await exchange.reply.private(stopped)
    elif origin == "aside":
        await exchange.reply.instead(notice("It's yours now. Carry on from the card." if lock.in_play else _over(lock)))
    elif stopped:
        await exchange.reply.private(stopped)
    else:
        await post_afresh(exchange, lock)


def _over(lock: LockView) -> str:
    return f"That lock has ended: {status_of(lock).lower()}."

"""Getting an outcome onto the screen: cards, announcements and DMs."""

from bot.cards.gms import secrets
from bot.cards.heists import announcements as heist_cards
from bot.cards.heists import recap as recap_cards
from bot.cards.locks.card import lock_card, retired_card, show_again
from bot.cards.parts import Card
from bot.play.locks import showing
from bot.play.locks.finding import Tapped
from bot.play.request import Outcome
from bot.rules.refusals import Refusal
from bot.rules.views import Dm, LockView
from bot.store.database import StorageTrouble
from cogs.exchange import Exchange

_MOST_REPAINTS = 5


async def paint_tapped(exchange: Exchange, lock: LockView) -> None:
    """Answers a tap on a card by editing that card."""
    tapped = exchange.reply.tapped
    if tapped is None or not await exchange.reply.update(lock_card(lock)):
        await post_afresh(exchange, lock)
        return
    await _catch_up(exchange, lock, tapped, tapped=True)
    if lock.message is None or lock.message < tapped:  # Its id was never saved, perhaps for a crash.
        await _place(exchange, lock, tapped)
    elif lock.message != tapped and await paint_if_possible(exchange, lock):
        await exchange.reply.update(retired_card(lock))


async def paint_from_elsewhere(exchange: Exchange, lock: LockView) -> None:
    if not await paint_if_possible(exchange, lock):
        await post_afresh(exchange, lock)


async def paint_if_possible(exchange: Exchange, lock: LockView) -> bool:
    if (
        lock.message is None
        or not exchange.reply.has_channel
        or not await exchange.reply.edit(lock.message, lock_card(lock))
    ):
        return False
    await _catch_up(exchange, lock, lock.message, tapped=False)
    return True


async def post_afresh(exchange: Exchange, lock: LockView) -> int | None:
    """Posts the card at the foot of the channel, and retires the older one where the bot may."""
    message = await exchange.reply.public(lock_card(lock), show_again(lock))
    if message:
        await _place(exchange, lock, message)
    return message


async def announce(exchange: Exchange, outcome: Outcome, private_reply: Card | None = None) -> None:
    """Everything but the card of the lock that was acted on. A DM that fails is noted on `private_reply`."""
    reply, posted = exchange.reply, None
    if outcome.began:
        await reply.public(heist_cards.opening_card(outcome.began, exchange.book))
    if outcome.posted:
        posted = await post_afresh(exchange, outcome.posted)
    if outcome.alarm:
        await reply.public(heist_cards.alarm_card(outcome.alarm))
    if outcome.recap:
        await reply.public(recap_cards.recap_card(outcome.recap))
    delivered = [await _send(exchange, dm, posted) for dm in outcome.letters]
    if private_reply and not all(delivered):
        await reply.update(private_reply.plus(secrets.DM_FAILED))
    for lock in outcome.others:
        await paint_if_possible(exchange, lock)
    playable = [lock for lock in outcome.others if lock.in_play or lock.offers_next]
    if playable and not (reply.has_channel or outcome.lock or outcome.posted):
        # No card can be edited here, and an interaction has few follow-ups: the newest stands for them all.
        await post_afresh(exchange, max(playable, key=lambda lock: lock.id))


async def _place(exchange: Exchange, lock: LockView, message: int) -> None:
    placed = await exchange.bookkeep(showing.place_card, lock.id, message)
    if placed and placed.retired:
        await exchange.reply.edit(placed.retired, retired_card(lock))
    if placed and placed.lock.revision != lock.revision:
        await paint_if_possible(exchange, placed.lock)


async def _send(exchange: Exchange, dm: Dm, posted: int | None) -> bool:
    lock = dm.view
    link = exchange.link(posted or (lock.message if lock else None))
    delivered = await exchange.reply.dm(dm.to, secrets.dm_card(dm, link, exchange.book))
    if lock and not delivered:
        await exchange.bookkeep(showing.note_failed_dm, lock.id)
    return delivered


async def _catch_up(exchange: Exchange, shown: LockView, message: int, *, tapped: bool) -> None:
    """Replies can land out of order. So whoever paints a card then checks that it is still true."""
    for _ in range(_MOST_REPAINTS):
        try:
            now = await exchange.look(showing.show, Tapped(shown.id))
        except (Refusal, StorageTrouble):
            return
        if now == shown:
            return
        moved = now.message not in (shown.message, message)
        card = retired_card(now) if moved else lock_card(now)
        if not await (exchange.reply.update(card) if tapped else exchange.reply.edit(message, card)) or moved:
            return
        shown = now

"""/lock list."""

from collections.abc import Sequence

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.locks.card import holder_words, status_of
from bot.cards.pages import paged
from bot.cards.parts import GREY, Card, Menu, card
from bot.cards.text import clip, dotted, escape, heading, lines, link, small
from bot.rules.views import LockView
from bot.words import layout, msg, sentences


def list_card(locks: Sequence[LockView], place: int, channel: int, page: int) -> Card:
    if not locks:
        return card(msg("No lock is in play in this channel. `/lock new` or `/tumbler new` makes one."))
    text, turners = paged((_line(lock, place, channel) for lock in locks), ids.Page("locks", page=page))
    again = Menu(ids.ShowCard(0), msg("Post a card afresh"), {str(lock.id): lock.name for lock in locks})
    return card(heading(msg("Locks in play here")), text, again, turners, colour=GREY)


def _line(lock: LockView, place: int, channel: int) -> str:
    icon, _ = card_of(lock.game).look(lock.public.status)
    jump = layout("[{}]({})", msg("Go to it"), link(place, channel, lock.message)) if lock.message else None
    return lines(
        dotted(sentences(icon, escape(clip(lock.name, 40))), jump), small(dotted(status_of(lock), holder_words(lock)))
    )

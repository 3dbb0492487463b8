"""Buttons that a lock's card shares with private replies."""

from bot.cards import ids
from bot.cards.parts import Button
from bot.rules.views import LockView
from bot.words import msg


def give_up_button(lock: LockView) -> Button:
    return Button(msg("Give up"), ids.AskGiveUp(lock.id), "danger")


def take_over_button(lock: LockView) -> Button:
    return Button(msg("Take over"), ids.TakeOver(lock.id))


def thief_button() -> Button:
    return Button(msg("Thief"), ids.Sheets())

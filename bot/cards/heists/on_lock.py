"""A heist's part of a lock's card and of its More."""

from bot.cards import ids
from bot.cards.parts import Button, Row, row
from bot.cards.text import dotted
from bot.rules.heist.state import Heist
from bot.rules.views import LockView

_GUARDS = {"calm": ("🤫", "quiet"), "suspicious": ("👂", "suspicious"), "alarm": ("🚨", "alarm!")}


def meter(heist: Heist) -> str:
    cells = min(heist.rule.alarm, 6)
    full = cells if heist.guards == "alarm" else min(cells - 1, -(-heist.noise * cells // heist.rule.alarm))
    icon, guards = _GUARDS[heist.guards]
    return f"{icon} Noise {heist.noise}/{heist.rule.alarm} {'▰' * full}{'▱' * (cells - full)} {guards}"


def noise_line(lock: LockView) -> str | None:
    if lock.heist and lock.on_heist_meter:
        heist = lock.heist  # Without the meter's bar, which would wrap the line.
        icon, guards = _GUARDS[heist.guards]
        return dotted(f"{icon} Noise {heist.noise}/{heist.rule.alarm}", None if heist.guards == "calm" else guards)
    return f"🔊 Noise {lock.noise}" if lock.noise else None


def way_on(lock: LockView) -> Row | None:
    """The play row, once the lock has ended."""
    if not lock.heist or not lock.offers_next:
        return None
    if lock.heist.rule.pace == "gm":
        return row(Button("Next lock (GM)", ids.NextLock(lock.id)))
    return row(Button("Next lock", ids.NextLock(lock.id), "success"))


def way_on_note(lock: LockView) -> str | None:
    if not lock.heist or not lock.awaits_next:
        return None
    if not lock.heist.waiting:
        return "No more locks are waiting. Over to the GM."
    if lock.heist.solo and lock.public.ending != "open":
        return "You force it and go on. What it held is lost."
    return "The GM brings on the next lock." if lock.heist.rule.pace == "gm" else None


def before_more(lock: LockView) -> Button | None:
    """The first button of the card's second row."""
    return None


def under_more(lock: LockView) -> Button | None:
    """Beside Log and Thief."""
    return None


def position(lock: LockView) -> str | None:
    if not (heist := lock.heist):
        return None
    # How many locks are to come is the GM's to tell.
    return f"Lock {lock.position} of {heist.posted + heist.waiting}" if heist.solo else f"Lock {lock.position}"

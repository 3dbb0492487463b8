"""A heist's part of a lock's card and of its More."""

from bot.cards import ids
from bot.cards.heists.words import GOAL, key_words, way_line
from bot.cards.locks.assist import assist_button, force_button
from bot.cards.parts import Button, Row, Style, row
from bot.cards.text import clip, dotted, escape, lines, small
from bot.rules.heist.state import Heist
from bot.rules.heist.views import Way
from bot.rules.status import OPENED
from bot.rules.views import LockView

_LABEL = 40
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
        return dotted(
            f"{icon} Noise {heist.noise}/{heist.rule.alarm}",
            guards if heist.guards == "alarm" or (heist.guards == "suspicious" and not lock.row.goal) else None,
            f"{GOAL} Goal" if lock.row.goal else None,
        )
    return f"🔊 Noise {lock.noise}" if lock.noise else None


def needs_the_room(lock: LockView) -> bool:
    """Once a routed heist's lock has ended, what was found and the ways on take its picture's place."""
    return lock.heist is not None and lock.heist.routed and not lock.in_play


def offers_a_choice(lock: LockView) -> bool:
    """Its ways then take the room of its description too, which is of the lock as it was."""
    return len(lock.row.ways) > 1


def found(lock: LockView) -> str | None:
    row_view = lock.row
    loot = f"💰 {escape(clip(row_view.loot, 100))}" if row_view.loot else None
    key = None if row_view.key_found is None else f"🗝️ {key_words(row_view.key_found)}"
    return dotted(loot, key) or None


def key_row(lock: LockView) -> Row | None:
    """In place of the play row, while the crew has its key."""
    return row(Button("Use key", ids.Play(lock.id, lock.revision, "key"), "success")) if lock.row.has_key else None


def way_on(lock: LockView) -> Row | None:
    """The play row, once the lock has ended."""
    if not (heist := lock.heist):
        return row(force_button(lock))
    style: Style = "secondary" if heist.rule.pace == "gm" else "primary"
    ways = (
        Button(clip(way.name, _LABEL), ids.TakeWay(heist.id, way.number, lock.id), style) for way in _ways_shown(lock)
    )
    return row(*_before_ways(lock), *ways, _next_lock(lock) if lock.offers_next else None)


def _before_ways(lock: LockView) -> list[Button]:
    leave = leave_button(lock.heist) if lock.heist and lock.row.leave else None
    return [button for button in (force_button(lock), leave) if button]


def _ways_shown(lock: LockView) -> tuple[Way, ...]:
    return lock.row.ways[: 3 - len(_before_ways(lock))]


def _next_lock(lock: LockView) -> Button:
    if lock.heist and lock.heist.rule.pace == "gm":
        return Button("Next lock (GM)", ids.NextLock(lock.id))
    return Button("Next lock", ids.NextLock(lock.id), "success")


def leave_button(heist: Heist) -> Button:
    return Button("Leave", ids.Leave(heist.id), "secondary" if heist.rule.pace == "gm" else "success")


def map_button(heist: Heist) -> Button:
    return Button("Map", ids.OpenMap(heist.id))


def way_on_note(lock: LockView) -> str | None:
    if not (heist := lock.heist):
        return None
    if heist.routed:
        return _routed_note(lock, heist) if lock.row.onward else None
    if not lock.awaits_next:
        return None
    if not heist.waiting:
        return "No more locks are waiting." + (" Time to leave." if lock.row.leave else " Over to the GM.")
    if heist.solo and lock.public.ending not in (*OPENED, "failed"):
        return "You force it and go on. What it held is lost."
    return "The GM brings on the next lock." if heist.rule.pace == "gm" else None


def _routed_note(lock: LockView, heist: Heist) -> str | None:
    ways = _ways_shown(lock)
    if not ways:
        if lock.row.goals_open:
            return "You have what you came for."
        if lock.row.leave:
            return None if force_button(lock) else "There is no other way to try."
        return "The way on is up to the GM." if lock.row.needs_gm else "Map shows what is still in play."
    note = "The GM chooses." if heist.rule.pace == "gm" else "More on the Map." if lock.row.ways != ways else None
    return lines(*(small(way_line(way)) for way in ways), small(note or ""))


def before_more(lock: LockView) -> Button | None:
    """The first button of the card's second row."""
    return assist_button(lock) or under_more(lock)


def under_more(lock: LockView) -> Button | None:
    """Beside Log and Thief."""
    return map_button(lock.heist) if lock.heist and lock.heist.routed else None


def position(lock: LockView) -> str | None:
    if not (heist := lock.heist) or heist.routed:
        return None
    # How many locks are to come is the GM's to tell.
    return f"Lock {lock.position} of {heist.posted + heist.waiting}" if heist.solo else f"Lock {lock.position}"

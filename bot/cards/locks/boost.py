"""A boost's button, and its dice in words."""

from bot.cards import ids
from bot.cards.parts import Button
from bot.cards.text import commas, signed
from bot.rules.events import Boosted, Entry
from bot.rules.views import LockView


def boost_button(lock: LockView) -> tuple[Button, ...]:
    """Beside the button that rolls the d20; none in a solo heist."""
    return () if lock.heist and lock.heist.solo else (Button("Boost", ids.OpenBoost(lock.id)),)


def boost_line(entry: Entry) -> str | None:
    """In brief, for the card."""
    boosted = next((event for event in entry.events if isinstance(event, Boosted)), None)
    if boosted is None:
        return None
    if len(boosted.rolls) == 1 and not boosted.flat and boosted.rolls[0][0] > 0:
        bonus = f"d{boosted.rolls[0][0]} → {signed(boosted.total)}"
    else:
        bonus = signed(boosted.total) if boosted.rolls or boosted.flat else ""
    edge = "edges cancel" if boosted.cancels else boosted.edge
    return f"Boost: {commas(filter(None, (bonus, edge)))}"


def boost_phrase(boosted: Boosted) -> str:
    """With every die, for the log."""
    parts = [f"{'−' * (sides < 0)}d{abs(sides)} → {roll}" for sides, roll in boosted.rolls]
    parts += [signed(boosted.flat)] if boosted.flat else []
    parts += [f"making {signed(boosted.total)}"] if len(parts) > 1 else []
    if boosted.edge:
        parts.append(f"{boosted.edge}, which cancels the lock's own edge" if boosted.cancels else boosted.edge)
    return f"Boost: {commas(parts)}"

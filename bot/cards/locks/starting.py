"""What a player may be asked in private before a lock starts."""

from bot.cards import ids
from bot.cards.parts import Button, Card, Field, Form, card, row
from bot.cards.text import clip, escape, lines, percent
from bot.rules.boosts import MOST_BOOST, NO_EDGE
from bot.rules.refusals import BetterThief
from bot.rules.views import LockView

BOOST_LABEL = "Bonus for this try"


def boost_form(lock: LockView, number: Field | None) -> Form:
    """`number` asks for what the sheet lacks."""
    hint = f"A number, dice or both, {MOST_BOOST} at most. I roll the dice for all to see."
    edges = tuple(edge.capitalize() for edge in (NO_EDGE, "advantage", "disadvantage"))
    fields = (
        Field("boost", BOOST_LABEL, hint, example="such as +2, 1d4 or d8+1"),
        Field(
            "edge", "Advantage or disadvantage", "You get one boost here, and Submit starts.", edges[0], choices=edges
        ),
    )
    return Form(
        ids.BoostForm(lock.id, int(number is not None)), f"Boost: {lock.name}", (number, *fields) if number else fields
    )


def better_thief(lock: LockView, better: BetterThief) -> Card:
    name = escape(clip(better.name, 32))
    if lock.settings.odds:
        compared = f"**{name} would have {percent(better.theirs)}, you {percent(better.yours)}.**"
    else:
        compared = f"**{name} would have a better chance than you.**"
    return card(
        lines(compared, f"The first to start {escape(lock.name)} fixes its odds for everyone. Nobody has yet."),
        row(Button("Start anyway", ids.PlayAside(lock.id, lock.revision, "start"), "success")),
    )

"""What a player may be asked in private before a lock starts."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.parts import Button, Card, Field, Form, card, row
from bot.cards.text import bold, clip, escape, escape_sentence, lines, percent
from bot.rules.boosts import MOST_BOOST
from bot.rules.refusals import BetterThief
from bot.rules.typed import Options
from bot.rules.views import LockView
from bot.words import msg, sentences

BOOST_LABEL = msg("Bonus for this try")
_EDGES = {"Neither": msg("Neither"), "Advantage": msg("Advantage"), "Disadvantage": msg("Disadvantage")}


def boost_form(lock: LockView, numbers: Sequence[Field], typed: Options | None = None) -> Form:
    """`numbers` ask for what the sheet lacks. `typed` is what a refused form held."""
    hint = msg("A number, dice or both, {most} at most. I roll the dice for all to see.", most=MOST_BOOST)
    once = msg("You get one boost here, and sending this form rolls it.")
    fields = (
        *numbers,
        Field("boost", BOOST_LABEL, hint, example=msg("such as +2, 1d4 or d8+1")),
        Field("edge", msg("Advantage or disadvantage"), once, "Neither", labels=_EDGES),
    )
    filled = tuple(replace(field, value=(typed or {}).get(field.name) or field.value) for field in fields)
    return Form(ids.BoostForm(lock.id, int(bool(numbers))), msg("Boost: {lock}", lock=lock.name), filled)


def refused_boost(lock: int, cause: str) -> Card:
    words = sentences(escape_sentence(cause), msg("Nothing was spent, and what you typed is kept."))
    return card(words, row(Button(msg("Try again"), ids.OpenBoost(lock), "primary")))


def better_thief(lock: LockView, better: BetterThief) -> Card:
    name = escape(clip(better.name, 32))
    if lock.settings.odds:
        compared = msg(
            "{name} would have {theirs}, you {yours}.",
            name=name,
            theirs=percent(better.theirs),
            yours=percent(better.yours),
        )
    else:
        compared = msg("{name} would have a better chance than you.", name=name)
    why = msg("The first to start {lock} fixes its odds for everyone. Nobody has yet.", lock=escape(lock.name))
    anyway = Button(msg("Start anyway"), ids.PlayAside(lock.id, lock.revision, "start"), "success")
    return card(lines(bold(compared), why), row(anyway))

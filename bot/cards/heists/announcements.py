"""What a heist announces to the table."""

from bot.cards import ids
from bot.cards.heists.on_lock import meter
from bot.cards.parts import GOLD, RED, Button, Card, card, row
from bot.cards.text import (
    counted,
    escape,
    lines,
    signed,
    small,
)
from bot.cards.thieves.sheet import sheet_words
from bot.rules.heist.state import JAM_NOISE, SNAP_NOISE, Heist
from bot.rules.rulebook import Rulebook


def opening_card(heist: Heist, book: Rulebook) -> Card:
    sample = book.samples.get(heist.sample)
    loud = f"A jam adds {JAM_NOISE} noise, a snapped pick {SNAP_NOISE}, and traps may add more."
    goal = "Open the last lock before the noise reaches" if heist.solo else "The alarm sounds when the noise reaches"
    return card(
        lines(f"### 🕯️ {escape(heist.name)}", f"> {escape(sample.blurb)}" if sample and sample.blurb else None),
        lines(
            f"{goal} {heist.rule.alarm}. {loud if heist.rule.heard == 'mistakes' else 'Only traps make noise.'}",
            small("A solo heist") if heist.solo else None,
        ),
        f"Made for {escape(sample.thief.name)}: {sheet_words(sample.thief, book)}, {counted(sample.picks, 'pick')}."
        if sample
        else None,
        row(Button(f"Play as {sample.thief.name}", ids.Adopt(heist.sample), "primary")) if sample else None,
        colour=GOLD,
    )


def alarm_card(heist: Heist) -> Card:
    follows = "The heist is lost." if heist.solo else "The GM decides what happens now."
    return card(lines("## 🚨 The alarm sounds!", f"The noise has reached {heist.noise}. {follows}"), colour=RED)


def noise_card(heist: Heist, change: int, reason: str) -> Card:
    words = f"The GM changes the noise by {signed(change)}" + (f": {escape(reason)}" if reason else ".")
    return card(lines(words, meter(heist)), colour=GOLD)

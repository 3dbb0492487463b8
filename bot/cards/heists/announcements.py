"""What a heist announces to the table."""

from bot.cards import ids
from bot.cards.heists.daily import day_line
from bot.cards.heists.on_lock import meter
from bot.cards.heists.words import GOAL
from bot.cards.parts import GOLD, RED, Button, Card, card, row
from bot.cards.text import (
    commas,
    counted,
    escape,
    lines,
    signed,
    small,
)
from bot.cards.thieves.sheet import sheet_words
from bot.rules.events import JAM_NOISE, SNAP_NOISE
from bot.rules.heist.state import Heist
from bot.rules.rulebook import Rulebook
from bot.rules.thief import GivenThief


def opening_card(heist: Heist, book: Rulebook) -> Card:
    sample, given = book.samples.get(heist.sample), heist.given
    blurb, adopt = sample.blurb if sample else heist.blurb, ids.Adopt(heist.sample, heist.id)
    loud = f"A jam adds {JAM_NOISE} noise, a snapped pick {SNAP_NOISE}, and traps may add more."
    return card(
        lines(f"### 🕯️ {escape(heist.name)}", f"> {escape(blurb)}" if blurb else None),
        day_line(heist),
        lines(
            f"{_aim(heist)} {heist.rule.alarm}. {loud if heist.rule.heard == 'mistakes' else 'Only traps make noise.'}",
            small("A solo heist: the alarm ends it, and the haul is lost") if heist.solo else None,
        ),
        _given_words(given, book, solo=heist.solo) if given else None,
        row(Button(f"Play as {given.sheet.name}", adopt, "secondary" if heist.solo else "primary")) if given else None,
        colour=GOLD,
    )


def _aim(heist: Heist) -> str:
    if not heist.solo:
        return "The alarm sounds when the noise reaches"
    if heist.routed:
        return f"Find the goal {GOAL}, open it and leave before the noise reaches"
    return "Open the last lock before the noise reaches"


def _given_words(given: GivenThief, book: Rulebook, *, solo: bool) -> str:
    bonuses = list(given.sheet.skills.values())
    skills = f"skills {signed(bonuses[0])}" if len(bonuses) > 1 and len(set(bonuses)) == 1 else None
    facts = commas(filter(None, (sheet_words(given.sheet, book), skills, counted(given.picks, "pick"))))
    who = f"{escape(given.sheet.name)}: {facts}."
    return f"Each of you plays {who}" if solo else f"Bring your own thief, or play {who}"


def alarm_card(heist: Heist) -> Card:
    follows = "The crew is caught." if heist.solo else "The GM decides what happens now. Until then, play on."
    return card(lines("## 🚨 The alarm sounds!", f"The noise has reached {heist.noise}. {follows}"), colour=RED)


def called_off_card(heist: Heist) -> Card:
    return card(lines("### 🔕 The alarm is called off", "The GM took that back.", meter(heist)), colour=GOLD)


def resumed_card(heist: Heist) -> Card:
    return card(lines(f"### 🕯️ {escape(heist.name)} is on again", meter(heist)), colour=GOLD)


def noise_card(heist: Heist, change: int, reason: str) -> Card:
    words = f"The GM changes the noise by {signed(change)}" + (f": {escape(reason)}" if reason else ".")
    return card(lines(words, meter(heist)), colour=GOLD)

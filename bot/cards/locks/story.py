"""Events in words, with every die shown, for the log and the export."""

from collections.abc import Iterable
from typing import assert_never

from bot.cards.check.card import not_on_sheet
from bot.cards.game import status_word
from bot.cards.games import card_of_event
from bot.cards.locks.boost import boost_phrase
from bot.cards.text import clip, commas, counted, name_of, signed
from bot.rules import events as e
from bot.rules.assists import FORCE_SKILL
from bot.rules.combination.theme import Theme
from bot.rules.events import BaseEvent, Entry
from bot.rules.thief import GRADES

_NOISES = {
    "trap": "",
    "jam": " from the jam",
    "snap": " from the snap",
    "forced": " from forcing it",
    "check": " from failing",
    "force": " from forcing it",
    "rush": " from the miss",
    "improvise": "",
    "allowed": "",
}
_RULINGS = {
    "hint": "gave a hint",
    "undo": "undid a tap",
    "unjam": "unjammed it",
    "open": "opened it",
    "remove": "removed it",
    "takeover": "took the controls",
    "allow": "allowed it",
    "allow loudly": "allowed it, loudly",
    "edit": "edited it",
    "edit rules": "changed its rules",
    "relock": "relocked it",
    "refuse": "refused a request",
}


def turns(entry: Entry, theme: Theme | None) -> list[list[str]]:
    """Plain text, not yet escaped: the phrases of each turn of the tap."""
    found: list[list[str]] = []
    before: BaseEvent | None = None
    for event in entry.events:
        if isinstance(event, e.TableEvent):
            words, begins = _table(event, theme), False
        else:
            card = card_of_event(event)
            words, begins = card.phrase(event, theme), card.begins_turn(event, before)
        if not found or begins or isinstance(before, e.SheetChanged):
            found.append([])
        found[-1] += words.split("\n")
        before = event
    return found


def tell(entry: Entry, theme: Theme | None) -> list[str]:
    """Plain text, not yet escaped: one line for each turn of the tap."""
    sentences = ([phrase if phrase.endswith("!") else f"{phrase}." for phrase in turn] for turn in turns(entry, theme))
    return [f"{name_of(entry.by)}: {' '.join(turn)}" for turn in sentences]


def as_file(entries: Iterable[Entry], theme: Theme | None) -> list[str]:
    return [f"{line} (undone)" if entry.undone else line for entry in entries for line in tell(entry, theme)]


def _table(event: e.TableEvent, theme: Theme | None) -> str:
    match event:
        case e.Harmed():
            total = f" = {sum(event.rolls)}" if len(event.rolls) > 1 else ""
            dice = f"{len(event.rolls) if total else ''}d{event.sides}"
            return f"{dice} → {' + '.join(map(str, event.rolls))}{total} damage"
        case e.Noise():
            return f"Noise +{event.amount}{_NOISES[event.cause]}"
        case e.Alarm():
            return "The alarm sounds!"
        case e.Ended():
            return status_word(event.ending, theme)
        case e.UsedKey():
            return "Used the key"
        case e.LeftBehind():
            return "The heist ended"
        case e.Unheard():
            return f"Thanks to the lookout, {event.amount} of it is not heard"
        case e.LentHand():
            return "Lent a hand"
        case e.KeptWatch():
            return "Kept watch"
        case e.Forced():
            return f"Force: {force_roll(event)}"
        case e.Asked():
            return f"Asked the GM: “{event.text}”" if event.text else "Asked the GM"
        case e.Boosted():
            return boost_phrase(event)
        case e.TurnedAway():
            return f"Impossible at {signed(event.modifier)}"
        case e.Stopped():
            return "Stopped"
        case e.TookOver():
            return "Took over"
        case e.SheetChanged():
            return f"Sheet or picks changed to {_sheet(event)}"
        case e.Ruled():
            return ruling(event)
    assert_never(event)


def force_roll(event: e.Forced) -> str:
    rolled = f"d20 → {event.roll} {signed(event.bonus)} = {event.roll + event.bonus}, against DC {event.dc}"
    return f"{rolled} ({not_on_sheet(FORCE_SKILL)})" if event.untrained else rolled


def ruling(event: e.Ruled) -> str:
    if event.what == "edge":
        return f"GM gave {event.edge}" if event.edge else "GM made it a plain roll"
    return f"GM {_RULINGS[event.what]}"


def _sheet(event: e.SheetChanged) -> str:
    sheet = event.sheet
    facts = (
        clip(sheet.name, 32),
        None if sheet.modifier is None else f"tools {signed(sheet.modifier)}",
        None if sheet.level is None else f"level {sheet.level}",
        "reliable" if sheet.reliable else None,
        sheet.rank,
        None if sheet.bonus is None else f"bonus {signed(sheet.bonus)}",
        *(f"{skill} {signed(bonus)}" for skill, bonus in list(sheet.skills.items())[:5]),
        *(counted(event.kit.picks(grade).count, f"{grade} pick") for grade in GRADES if grade in event.kit.stocked),
    )
    return commas(filter(None, facts)) or "no picks"

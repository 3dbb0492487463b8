"""Events in words, with every die shown. The card's last lines, the log and the export all use these."""

from collections.abc import Iterable
from typing import assert_never

from bot.cards.text import clip, commas, counted, name_of, signed
from bot.rules import events as e
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry, Event
from bot.rules.status import Status
from bot.rules.thief import GRADES
from bot.rules.typed import listed

ARROWS = {1: "↗\ufe0e", 2: "↘\ufe0e", 3: "↙\ufe0e", 4: "↖\ufe0e"}
"""With the selector that keeps a phone from drawing them as emoji."""

_ROLLED = {"set": "Set.", "loose": "Set, but loose.", "half": "Half set.", "miss": "Missed.", "twelve": ""}
_NOISES = {"trap": "", "jam": " from the jam", "snap": " from the snap", "forced": " from forcing it"}
_RULINGS = {
    "hint": "gave a hint.",
    "undo": "undid the last tap.",
    "unjam": "unjammed the lock.",
    "open": "opened the lock.",
    "remove": "removed the lock.",
    "takeover": "took over the controls.",
}
_BEGINS_LINE = (e.Rolled, e.Disarmed, e.Pointed, e.Guessed, e.GaveWay, e.Noticed, e.Moved)


def status_word(status: Status, theme: Theme | None) -> str:
    themed = {"stiff": theme.stiff, "jammed": theme.jammed, "open": theme.open} if theme else {}
    return themed.get(status, status).capitalize()


def place_name(tumbler: int) -> str:
    return f"tumbler {tumbler}" if tumbler else "a passage"


def tell(entry: Entry, theme: Theme | None) -> list[str]:
    """Plain text, not yet escaped: one line for each turn of the tap."""
    turns: list[list[str]] = []
    before: Event | None = None
    for event in entry.events:
        same_turn = isinstance(before, e.Pointed | e.Moved) and isinstance(event, e.Moved | e.Noticed)
        if not turns or isinstance(before, e.SheetChanged) or (isinstance(event, _BEGINS_LINE) and not same_turn):
            turns.append([])
        turns[-1].append(_words(event, theme))
        before = event
    return [f"{name_of(entry.by)}: {' '.join(turn)}" for turn in turns]


def as_file(entries: Iterable[Entry], theme: Theme | None) -> list[str]:
    return [f"{line} (undone)" if entry.undone else line for entry in entries for line in tell(entry, theme)]


def _words(event: Event, theme: Theme | None) -> str:
    if isinstance(event, e.CombinationEvent):
        assert theme is not None
        return _combination(event, theme)
    if isinstance(event, e.TrapEvent):
        return _trap(event)
    return _table(event, theme) if isinstance(event, e.TableEvent) else _tumbler(event)


def _combination(event: e.CombinationEvent, theme: Theme) -> str:
    match event:
        case e.Started():
            return f"Started on version {event.version}." if event.version else "Started."
        case e.Tested():
            kept = f", keeping {event.kept}" if len(event.rolls) > 1 else ""
            rolled = f"d20 → {listed(map(str, event.rolls), 'and')}{kept}"
            if event.kept in (1, 20):
                return f"{rolled}: a natural {event.kept}!"
            return f"{rolled}, {signed(event.modifier)} makes {event.kept + event.modifier} against DC {event.dc}."
        case e.Drawn():
            return f"Exact odds: d{event.sides} → {event.roll}, the easier lock on {event.better_up_to} or less."
        case e.RolledPercent():
            return f"d100 → {event.roll}, needed {event.percent} or less."
        case e.RuledOut():
            return f"Step {event.step + 1} is not {theme.word(event.action)}."
        case e.Told():
            return f"Step {event.step + 1} is {theme.word(event.action)}."
        case e.Guessed():
            verdict = "right." if event.result == "right" else "wrong."
            forgiven = " The weathered lock lets it pass." if event.result == "forgiven" else ""
            return f"{theme.word(event.action).capitalize()} on step {event.step + 1} is {verdict}{forgiven}"
        case e.GaveWay():
            return f"The cracked lock gives way to {theme.word(event.action)}. Step 1 was {theme.word(event.real)}."


def _tumbler(event: e.Rolled | e.Wobbled | e.Worn | e.Pointed | e.Moved | e.Aimed | e.ChangedPick) -> str:
    match event:
        case e.Rolled():
            if event.result == "twelve":
                return f"Tumbler {event.tumbler}, d12 → 12, which sets nothing."
            return f"Tumbler {event.tumbler}, {_against(event.roll, event.target)} {_ROLLED[event.result]}"
        case e.Wobbled():
            return f"Loose {event.tumbler}, d4 → {event.roll}, {'falls!' if event.fell else 'holds.'}"
        case e.Worn():
            return f"Pick, d{event.sides} → {event.roll}, {'snaps!' if event.snapped else 'holds.'}"
        case e.Pointed():
            rolls = commas(
                f"{roll} {ARROWS[roll]}" if roll in event.directions else f"{roll} (no cube)"
                for roll in event.rolls[-24:]
            )
            return f"d4 → {'… ' * (len(event.rolls) > 24)}{rolls}."
        case e.Moved():
            return f"Moved {ARROWS[event.direction]} to {place_name(event.tumbler)}."
        case e.Aimed():
            return f"Chose tumbler {event.tumbler}."
        case e.ChangedPick():
            return f"Took a {event.grade} pick in hand."


def _trap(event: e.TrapEvent) -> str:
    match event:
        case e.Checked():
            verdict = "Trap found!" if event.found else "False alarm."
            return f"d12 → {event.roll}, a trap on {event.difficulty} or less. {verdict}"
        case e.Noticed():
            seen = " Found in time." if event.found else ""
            return f"A hidden level {event.level} trap! To notice it, {_against(event.roll, event.target)}{seen}"
        case e.Disarmed():
            left = event.steps_left
            verdict = "" if left is None else f" {counted(left, 'step')} to go." if left else " Disarmed."
            return f"Disarming, {_against(event.roll, event.target)}{verdict}"
        case e.Sprang():
            return "It springs!" if event.roll is None else f"It springs! Effect, d12 → {event.roll}."
        case e.Damaged():
            return f"Damaged: {commas(event.tumblers)}." if event.tumblers else "No tumbler is near enough to damage."
        case e.TurnLost():
            return "A turn is lost."
        case e.Unmasked():
            return f"Tumbler {event.tumbler} was only the trap, and counts as set."


def _table(event: e.TableEvent, theme: Theme | None) -> str:
    match event:
        case e.Harmed():
            total = f" = {sum(event.rolls)}" if len(event.rolls) > 1 else ""
            dice = f"{len(event.rolls) if total else ''}d{event.sides}"
            return f"{dice} → {' + '.join(map(str, event.rolls))}{total} damage."
        case e.Noise():
            return f"Noise +{event.amount}{_NOISES[event.cause]}."
        case e.Alarm():
            return "The alarm sounds!"
        case e.Ended():
            return f"{status_word(event.ending, theme)}."
        case e.Stopped():
            return "Stopped."
        case e.TookOver():
            return "Took over."
        case e.SheetChanged():
            return f"Sheet or picks changed since their last move, now {_sheet(event)}."
        case e.Ruled():
            return f"As GM, {ruling(event)}"
    assert_never(event)


def ruling(event: e.Ruled) -> str:
    if event.what == "edge":
        return f"gave {event.edge}." if event.edge else "made it a plain roll."
    return _RULINGS[event.what]


def _sheet(event: e.SheetChanged) -> str:
    sheet = event.sheet
    facts = (
        clip(sheet.name, 32),
        None if sheet.modifier is None else f"tools {signed(sheet.modifier)}",
        None if sheet.level is None else f"level {sheet.level}",
        sheet.rank,
        None if sheet.bonus is None else f"bonus {signed(sheet.bonus)}",
        *(counted(event.kit.picks(grade).count, f"{grade} pick") for grade in GRADES if grade in event.kit.stocked),
    )
    return commas(filter(None, facts)) or "no picks"


def _against(roll: int, target: int) -> str:
    return f"d12 → {roll}, needed {target} or less."

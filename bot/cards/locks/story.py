"""Events in words, with every die shown. The card's last lines, the log and the export all use these.

A phrase should fit one small line on a phone, about 37 characters, so that a card keeps its height.
"""

from collections.abc import Iterable
from typing import assert_never

from bot.cards.text import clip, commas, counted, name_of, signed
from bot.rules import events as e
from bot.rules.combination import events as combination_events
from bot.rules.combination.theme import Theme
from bot.rules.events import BaseEvent, Entry
from bot.rules.status import Status
from bot.rules.thief import GRADES
from bot.rules.tumbler import events as tumbler_events
from bot.rules.typed import listed

ARROWS = {1: "↗\ufe0e", 2: "↘\ufe0e", 3: "↙\ufe0e", 4: "↖\ufe0e"}
"""With the selector that keeps a phone from drawing them as emoji."""

_ROLLED = {"set": "set", "loose": "loose", "half": "half set", "miss": "missed"}
_NOISES = {"trap": "", "jam": " from the jam", "snap": " from the snap", "forced": " from forcing it"}
_RULINGS = {
    "hint": "gave a hint",
    "undo": "undid a tap",
    "unjam": "unjammed it",
    "open": "opened it",
    "remove": "removed it",
    "takeover": "took the controls",
}
_BEGINS_TURN = (
    tumbler_events.Rolled,
    tumbler_events.Disarmed,
    tumbler_events.Pointed,
    combination_events.Guessed,
    combination_events.GaveWay,
    tumbler_events.Noticed,
    tumbler_events.Moved,
)


def status_word(status: Status, theme: Theme | None) -> str:
    themed = {"stiff": theme.stiff, "jammed": theme.jammed, "open": theme.open} if theme else {}
    return themed.get(status, status).capitalize()


def place_name(tumbler: int) -> str:
    return f"tumbler {tumbler}" if tumbler else "a passage"


def turns(entry: Entry, theme: Theme | None) -> list[list[str]]:
    """Plain text, not yet escaped: the phrases of each turn of the tap."""
    found: list[list[str]] = []
    before: BaseEvent | None = None
    for event in entry.events:
        same_turn = isinstance(before, tumbler_events.Pointed | tumbler_events.Moved) and isinstance(
            event, tumbler_events.Moved | tumbler_events.Noticed
        )
        if not found or isinstance(before, e.SheetChanged) or (isinstance(event, _BEGINS_TURN) and not same_turn):
            found.append([])
        found[-1] += _words(event, theme).split("\n")
        before = event
    return found


def tell(entry: Entry, theme: Theme | None) -> list[str]:
    """Plain text, not yet escaped: one line for each turn of the tap."""
    sentences = ([phrase if phrase.endswith("!") else f"{phrase}." for phrase in turn] for turn in turns(entry, theme))
    return [f"{name_of(entry.by)}: {' '.join(turn)}" for turn in sentences]


def as_file(entries: Iterable[Entry], theme: Theme | None) -> list[str]:
    return [f"{line} (undone)" if entry.undone else line for entry in entries for line in tell(entry, theme)]


def _words(event: BaseEvent, theme: Theme | None) -> str:
    if isinstance(event, combination_events.CombinationEvent):
        assert theme is not None
        return _combination(event, theme)
    if isinstance(event, tumbler_events.TrapEvent):
        return _trap(event)
    if isinstance(event, e.TableEvent):
        return _table(event, theme)
    return _tumbler(event)  # type: ignore[arg-type]


def _combination(event: combination_events.CombinationEvent, theme: Theme) -> str:
    match event:
        case combination_events.Started(at_once="open"):
            return "An automatic success"
        case combination_events.Started(at_once="jammed"):
            return f"It {theme.jams} at once"
        case combination_events.Started():
            return f"Started on version {event.version}" if event.version else "Started"
        case combination_events.Tested():
            kept = f", keeping {event.kept}\n{event.kept}" if len(event.rolls) > 1 else ""
            rolled = f"d20 → {listed(map(str, event.rolls), 'and')}{kept}"
            if event.kept in (1, 20):
                return f"{rolled}, a natural {event.kept}!"
            return f"{rolled} {signed(event.modifier)} = {event.kept + event.modifier}, against DC {event.dc}"
        case combination_events.Drawn():
            return f"Exact odds: d{event.sides} → {event.roll}, lucky on {event.better_up_to} or less"
        case combination_events.RolledPercent():
            return f"d100 → {event.roll}, needed {event.percent} or less"
        case combination_events.RuledOut():
            return f"Step {event.step + 1} is not {theme.word(event.action)}"
        case combination_events.Told():
            return f"Step {event.step + 1} is {theme.word(event.action)}"
        case combination_events.Guessed():
            verdict = {"right": "right", "forgiven": "wrong, but forgiven"}.get(event.result, "wrong")
            return f"Step {event.step + 1}, {theme.word(event.action)}: {verdict}"
        case combination_events.GaveWay():
            return (
                f"Step 1, {theme.word(event.action)}: the crack gives way\nStep 1 was really {theme.word(event.real)}"
            )


def _tumbler(
    event: tumbler_events.Rolled
    | tumbler_events.Wobbled
    | tumbler_events.Worn
    | tumbler_events.Pointed
    | tumbler_events.Moved
    | tumbler_events.Aimed
    | tumbler_events.ChangedPick,
) -> str:
    match event:
        case tumbler_events.Rolled():
            if event.result == "twelve":
                return f"d12 → 12 on #{event.tumbler}, which sets nothing"
            return f"{_against(event.roll, event.target)}: #{event.tumbler} {_ROLLED[event.result]}"
        case tumbler_events.Wobbled():
            return f"d4 → {event.roll}: loose #{event.tumbler} {'falls!' if event.fell else 'holds'}"
        case tumbler_events.Worn():
            return f"d{event.sides} → {event.roll}: the worn pick {'snaps!' if event.snapped else 'holds'}"
        case tumbler_events.Pointed():
            rolls = commas(f"{roll} {ARROWS[roll]}" if roll in event.directions else roll for roll in event.rolls)
            return f"d4 → {rolls}{' (dead ends rerolled)' if len(event.rolls) > len(event.directions) else ''}"
        case tumbler_events.Moved():
            return f"Moved {ARROWS[event.direction]} to {place_name(event.tumbler)}"
        case tumbler_events.Aimed():
            return f"Chose tumbler {event.tumbler}"
        case tumbler_events.ChangedPick():
            return f"Took a {event.grade} pick in hand"


def _trap(event: tumbler_events.TrapEvent) -> str:
    match event:
        case tumbler_events.Checked():
            verdict = "Trap found!" if event.found else "False alarm"
            return f"d12 → {event.roll}, a trap on {event.difficulty} or less\n{verdict}"
        case tumbler_events.Noticed():
            verdict = "noticed" if event.found else "too late"
            return f"A hidden level {event.level} trap!\n{_against(event.roll, event.target)}: {verdict}"
        case tumbler_events.Disarmed():
            left = event.steps_left
            verdict = "failed" if left is None else f"{left} to go" if left else "disarmed"
            return f"{_against(event.roll, event.target)}: {verdict}"
        case tumbler_events.Sprang():
            return "The trap springs!" if event.roll is None else f"The trap springs: d12 → {event.roll}"
        case tumbler_events.Damaged():
            return f"Damaged: {commas(f'#{each}' for each in event.tumblers) or 'nothing that matters'}"
        case tumbler_events.TurnLost():
            return "A turn is lost"
        case tumbler_events.Unmasked():
            return f"#{event.tumbler} was only a trap: it counts as set"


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
        case e.Stopped():
            return "Stopped"
        case e.TookOver():
            return "Took over"
        case e.SheetChanged():
            return f"Sheet or picks changed to {_sheet(event)}"
        case e.Ruled():
            return ruling(event)
    assert_never(event)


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
        sheet.rank,
        None if sheet.bonus is None else f"bonus {signed(sheet.bonus)}",
        *(counted(event.kit.picks(grade).count, f"{grade} pick") for grade in GRADES if grade in event.kit.stocked),
    )
    return commas(filter(None, facts)) or "no picks"


def _against(roll: int, target: int) -> str:
    return f"d12 → {roll}, needed {target} or less"

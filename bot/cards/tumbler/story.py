"""A tumbler lock's events in words, as plain text."""

from bot.cards.game import Headline
from bot.cards.text import commas, counted, dotted
from bot.cards.tumbler.words import ARROWS, place_name
from bot.rules.events import BaseEvent, Entry, Harmed, Noise
from bot.rules.tumbler import events as e

_ROLLED = {"set": "set", "loose": "loose", "half": "half set", "miss": "missed"}
_MOST_ARROWS = 3


def news(event: e.TumblerEvent, entry: Entry) -> Headline | None:
    match event:
        case e.Sprang():
            return 6, _sprung(entry)
        case e.Checked(found=True) | e.Noticed(found=True):
            return 5, "⚠️ Trap found!"
        case e.Worn(snapped=True):
            return 4, "💢 The pick snaps!"
        case e.Wobbled(fell=True):
            return 3, f"🔻 Tumbler {event.tumbler} falls"
        case e.Disarmed(steps_left=left) if left is not None:
            return (1, "✅ Partly disarmed") if left else (2, "✅ Trap disarmed")
        case e.Rolled() if len(gains := _gains(entry)) > 1:
            return 2, f"✅ {len(gains)} tumblers set"
        case e.Rolled(result="set"):
            return 2, f"✅ Tumbler {event.tumbler} is set"
        case e.Rolled(result="loose"):
            return 2, f"✅ #{event.tumbler} is set, but loose"
        case e.Rolled(result="half"):
            return 1, f"✅ #{event.tumbler} is half set"
        case e.Rolled():
            return 1, "❌ A loud miss" if e.Rushed() in entry.events else "❌ A miss"
        case e.Improvised():
            return 2, "🪡 Improvised a pick"
        case e.Checked():
            return 1, "❌ A miss, but no trap"
        case e.Moved():
            return 0, f"Moved to {place_name(event.tumbler)}"
        case e.Aimed():
            return 1, f"Chose tumbler {event.tumbler}"
        case e.ChangedPick():
            return 1, f"Took a {event.grade} pick"
    return None


def dice_line(entry: Entry) -> str:
    """One line: the tap's d12, or its run of them in sum; then the die of any mishap, or else where the pick went."""
    tries = [event for event in entry.events if isinstance(event, e.Rolled | e.Disarmed | e.Noticed)]
    mishap, walk = _mishap(entry), _walk(entry)
    if not tries:
        return dotted(walk, mishap)
    last = tries[-1]
    if len(tries) > 2 or (len(tries) == 2 and not isinstance(last, e.Noticed)):
        gains = _gains(entry)
        summed = f"{len(tries)} rolls, {len(gains) or 'none'} set"
        return dotted(summed, mishap or f"last d12 → {last.roll}")
    if len(tries) == 2:
        return dotted(*map(_in_brief, tries))
    if mishap:
        return dotted(_in_brief(last), mishap)
    if again := next((event for event in entry.events if isinstance(event, e.Rerolled)), None):
        return dotted(f"d12 → {again.roll}, rerolled", _in_brief(last))
    if isinstance(last, e.Rolled) and last.result == "twelve":
        return _in_brief(last)
    return dotted(_in_brief(last), walk) if walk else _against(last.roll, last.target)


def begins_turn(event: e.TumblerEvent, before: BaseEvent | None) -> bool:
    if isinstance(before, e.Rushed | e.Rerolled):
        return False
    if isinstance(event, e.Moved | e.Noticed | e.Rerolled):
        return not isinstance(before, e.Pointed | e.Moved)
    return isinstance(event, e.Rolled | e.Disarmed | e.Pointed)


def phrase(event: e.TumblerEvent) -> str:
    match event:
        case e.Rolled():
            if event.result == "twelve":
                return f"d12 → 12 on #{event.tumbler}, which sets nothing"
            return f"{_against(event.roll, event.target)}: {_verdict(event)}"
        case e.Wobbled():
            return f"d4 → {event.roll}: loose #{event.tumbler} {'falls!' if event.fell else 'holds'}"
        case e.Worn():
            return f"d{event.sides} → {event.roll}: the worn pick {'snaps!' if event.snapped else 'holds'}"
        case e.Pointed():
            rolls = commas(f"{roll} {ARROWS[roll]}" if roll in event.directions else roll for roll in event.rolls)
            return f"d4 → {rolls}{' (dead ends rerolled)' if len(event.rolls) > len(event.directions) else ''}"
        case e.Moved():
            return f"Moved {ARROWS[event.direction]} to {place_name(event.tumbler)}"
        case e.Aimed():
            return f"Chose tumbler {event.tumbler}"
        case e.ChangedPick():
            return f"Took a {event.grade} pick in hand"
        case e.Checked():
            verdict = "Trap found!" if event.found else "False alarm"
            return f"d12 → {event.roll}, a trap on {event.difficulty} or less\n{verdict}"
        case e.Noticed():
            return f"A hidden level {event.level} trap!\n{_against(event.roll, event.target)}: {_verdict(event)}"
        case e.Disarmed():
            return f"{_against(event.roll, event.target)}: {_verdict(event)}"
        case e.Sprang():
            return "The trap springs!" if event.roll is None else f"The trap springs: d12 → {event.roll}"
        case e.Damaged():
            return f"Damaged: {commas(f'#{each}' for each in event.tumblers) or 'nothing that matters'}"
        case e.Rerolled():
            return f"d12 → {event.roll}, rolled again thanks to a hand"
        case e.Rushed():
            return "Rushed"
        case e.Improvised():
            return "Improvised a pick"
        case e.TurnLost():
            return "A turn is lost"
        case e.Unmasked():
            return f"#{event.tumbler} was only a trap: it counts as set"


def _against(roll: int, target: int) -> str:
    return f"d12 → {roll}, needed {target} or less"


def _verdict(event: e.Rolled | e.Disarmed | e.Noticed) -> str:
    match event:
        case e.Rolled():
            return f"#{event.tumbler} {_ROLLED[event.result]}"
        case e.Noticed():
            return "noticed" if event.found else "too late"
        case e.Disarmed(steps_left=left):
            return "failed" if left is None else f"{left} to go" if left else "disarmed"


def _in_brief(event: e.Rolled | e.Disarmed | e.Noticed) -> str:
    if isinstance(event, e.Rolled) and event.result in ("twelve", "miss"):
        return f"d12 → {event.roll}: miss"
    if isinstance(event, e.Noticed):
        return f"d12 → {event.roll}: {'trap seen' if event.found else 'unseen'}"
    return f"d12 → {event.roll}: {_verdict(event)}"


def _mishap(entry: Entry) -> str | None:
    """A snap comes last in its turn, and so is the one told if there are two."""
    for event in reversed(entry.events):
        match event:
            case e.Worn(snapped=True):
                return f"d{event.sides} → 1: snap"
            case e.Wobbled(fell=True):
                return f"d4 → 1: #{event.tumbler} falls"
            case Harmed():
                return f"{len(event.rolls)}d{event.sides} → {sum(event.rolls)} damage"
            case e.Sprang(roll=int()):
                return f"trap's d12 → {event.roll}"
            case e.Checked() if event.found or not _gains(entry):
                return f"d12 → {event.roll}: {'a trap' if event.found else 'no trap'}"
    return None


def _walk(entry: Entry) -> str | None:
    moves = [ARROWS[event.direction] for event in entry.events if isinstance(event, e.Moved)]
    last = entry.events[-1]
    if isinstance(last, e.Pointed):
        return f"2d4 → {' or '.join(ARROWS[direction] for direction in last.directions)}"
    if len(moves) > _MOST_ARROWS:
        return counted(len(moves), "move")
    return f"moved {' '.join(moves)}" if moves else None


def _gains(entry: Entry) -> list[int]:
    rolls = (event for event in entry.events if isinstance(event, e.Rolled))
    return sorted({event.tumbler for event in rolls if event.result in ("set", "loose")})


def _sprung(entry: Entry) -> str:
    for event in entry.events:
        match event:
            case Harmed():
                return f"💥 Trap: {sum(event.rolls)} damage"
            case e.Damaged(tumblers=tumblers) if tumblers:
                return "💥 Trap: lock damaged"
            case e.TurnLost():
                return "💥 Trap: a turn lost"
    noise = sum(event.amount for event in entry.events if isinstance(event, Noise) and event.cause == "trap")
    return f"💥 Trap: noise +{noise}" if noise else "💥 Trap sprung!"

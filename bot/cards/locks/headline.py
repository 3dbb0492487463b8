"""What just happened, in a few words, for the top of a card."""

from bot.cards.locks.story import ARROWS, place_name, ruling
from bot.cards.text import name_of, runs
from bot.rules import events as e
from bot.rules.combination import events as combination_events
from bot.rules.combination.theme import Theme
from bot.rules.events import BaseEvent, Entry
from bot.rules.tumbler import events as tumbler_events


def headline(entry: Entry, theme: Theme | None) -> str:
    """Plain text, not yet escaped. Of a run of turns, it gives the biggest news, or else the gains."""
    news = [found for event in entry.events if (found := _news(event, entry, theme))]
    if not news:
        return ""
    weight, worst = max(reversed(news), key=lambda found: found[0])
    gains = sorted(
        {
            each.tumbler
            for each in entry.events
            if isinstance(each, tumbler_events.Rolled) and each.result in ("set", "loose")
        }
    )
    return f"✅ Set {runs(gains)}" if gains and weight == 1 and len(news) > 1 else worst


def _news(event: BaseEvent, entry: Entry, theme: Theme | None) -> tuple[int, str] | None:
    """With its weight: 1 is routine, and 2 or more is told even after a run of turns."""
    if theme and isinstance(event, combination_events.CombinationEvent):
        return _combination(event, theme)
    match event:
        case e.Alarm():
            return 9, "🚨 Alarm!"
        case e.Ruled(what=what) if what != "hint":
            return 8, ruling(event)
        case e.Ended(ending="abandoned"):
            return 7, f"{name_of(entry.by)} gave up"
        case e.TookOver():
            return 1, f"{name_of(entry.by)} took over"
        case e.Stopped():
            return 1, f"{name_of(entry.by)} stopped"
        case tumbler_events.Sprang():
            return 6, f"💥 Trap{_cost(entry)}"
        case tumbler_events.Checked(found=True) | tumbler_events.Noticed(found=True):
            return 5, "⚠️ Trap found!"
        case tumbler_events.Worn(snapped=True):
            return 4, "💢 The pick snaps!"
        case tumbler_events.Wobbled(fell=True):
            return 3, f"🔻 Tumbler {event.tumbler} falls"
        case tumbler_events.Disarmed(steps_left=left) if left is not None:
            return (1, f"✅ Trap: {left} to go") if left else (2, "✅ Trap disarmed")
        case tumbler_events.Checked():
            return 1, "A 12: false alarm"
        case tumbler_events.Rolled():
            return 1, {
                "set": f"✅ Tumbler {event.tumbler} is set",
                "loose": f"✅ Tumbler {event.tumbler} set loose",
                "half": f"✅ Tumbler {event.tumbler} half set",
            }.get(event.result, f"❌ Rolled {event.roll}: a miss")
        case tumbler_events.Pointed():
            return 1, f"🎲 {' or '.join(ARROWS[direction] for direction in event.directions)}?"
        case tumbler_events.Moved():
            return 1, f"Moved to {place_name(event.tumbler)}"
        case tumbler_events.Aimed():
            return 1, f"On tumbler {event.tumbler}"
        case tumbler_events.ChangedPick():
            return 1, f"Took a {event.grade} pick"
    return None


def _combination(event: combination_events.CombinationEvent, theme: Theme) -> tuple[int, str] | None:
    match event:
        case combination_events.Guessed():
            word = theme.word(event.action).capitalize()
            return 3, f"✅ {word} was right" if event.result == "right" else f"❌ {word} was wrong"
        case combination_events.GaveWay():
            return 3, "✅ It gives way"
        case combination_events.Tested() | combination_events.RolledPercent():
            return 2, f"🎲 Rolled {event.kept if isinstance(event, combination_events.Tested) else event.roll}"
        case combination_events.RuledOut():
            return 1, f"💡 It isn't {theme.word(event.action)}"
        case combination_events.Told():
            return 1, f"💡 It's {theme.word(event.action)}"
        case combination_events.Started():
            return 0, {"open": "✨ No trouble at all", "jammed": "🎲 Bad luck", None: "Started"}[event.at_once]
    return None


def _cost(entry: Entry) -> str:
    for event in entry.events:
        match event:
            case e.Harmed():
                return f": {sum(event.rolls)} damage"
            case tumbler_events.Damaged(tumblers=tumblers) if tumblers:
                return ": lock damaged"
            case tumbler_events.TurnLost():
                return ": a turn lost"
    return (
        ": noise" if any(isinstance(event, e.Noise) and event.cause == "trap" for event in entry.events) else " sprung!"
    )

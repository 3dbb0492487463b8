"""What just happened, in a few words, for the top of a card."""

from bot.cards.locks.story import ARROWS, place_name, ruling
from bot.cards.text import name_of, runs
from bot.rules import events as e
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry, Event


def headline(entry: Entry, theme: Theme | None) -> str:
    """Plain text, not yet escaped. Of a run of turns, it gives the biggest news, or else the gains."""
    news = [found for event in entry.events if (found := _news(event, entry, theme))]
    if not news:
        return ""
    weight, worst = max(reversed(news), key=lambda found: found[0])
    gains = sorted(
        {each.tumbler for each in entry.events if isinstance(each, e.Rolled) and each.result in ("set", "loose")}
    )
    return f"✅ Set {runs(gains)}" if gains and weight == 1 and len(news) > 1 else worst


def _news(event: Event, entry: Entry, theme: Theme | None) -> tuple[int, str] | None:
    """With its weight: 1 is routine, and 2 or more is told even after a run of turns."""
    if theme and isinstance(event, e.CombinationEvent):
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
        case e.Sprang():
            return 6, f"💥 Trap{_cost(entry)}"
        case e.Checked(found=True) | e.Noticed(found=True):
            return 5, "⚠️ Trap found!"
        case e.Worn(snapped=True):
            return 4, "💢 The pick snaps!"
        case e.Wobbled(fell=True):
            return 3, f"🔻 Tumbler {event.tumbler} falls"
        case e.Disarmed(steps_left=left) if left is not None:
            return (1, f"✅ Trap: {left} to go") if left else (2, "✅ Trap disarmed")
        case e.Checked():
            return 1, "A 12: false alarm"
        case e.Rolled():
            return 1, {
                "set": f"✅ Tumbler {event.tumbler} is set",
                "loose": f"✅ Tumbler {event.tumbler} set loose",
                "half": f"✅ Tumbler {event.tumbler} half set",
            }.get(event.result, f"❌ Rolled {event.roll}: a miss")
        case e.Pointed():
            return 1, f"🎲 {' or '.join(ARROWS[direction] for direction in event.directions)}?"
        case e.Moved():
            return 1, f"Moved to {place_name(event.tumbler)}"
        case e.Aimed():
            return 1, f"On tumbler {event.tumbler}"
        case e.ChangedPick():
            return 1, f"Took a {event.grade} pick"
    return None


def _combination(event: e.CombinationEvent, theme: Theme) -> tuple[int, str] | None:
    match event:
        case e.Guessed():
            word = theme.word(event.action).capitalize()
            return 3, f"✅ {word} was right" if event.result == "right" else f"❌ {word} was wrong"
        case e.GaveWay():
            return 3, "✅ It gives way"
        case e.Tested() | e.RolledPercent():
            return 2, f"🎲 Rolled {event.kept if isinstance(event, e.Tested) else event.roll}"
        case e.RuledOut():
            return 1, f"💡 It isn't {theme.word(event.action)}"
        case e.Told():
            return 1, f"💡 It's {theme.word(event.action)}"
        case e.Started():
            return 0, {"open": "✨ No trouble at all", "jammed": "🎲 Bad luck", None: "Started"}[event.at_once]
    return None


def _cost(entry: Entry) -> str:
    for event in entry.events:
        match event:
            case e.Harmed():
                return f": {sum(event.rolls)} damage"
            case e.Damaged(tumblers=tumblers) if tumblers:
                return ": lock damaged"
            case e.TurnLost():
                return ": a turn lost"
    return (
        ": noise" if any(isinstance(event, e.Noise) and event.cause == "trap" for event in entry.events) else " sprung!"
    )

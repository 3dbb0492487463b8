"""A combination lock's events in words, as plain text."""

from bot.cards.combination.words import RESULT_NAMES
from bot.cards.game import Headline
from bot.cards.text import commas, signed
from bot.rules.combination import events as e
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry, Harmed
from bot.rules.typed import listed


def news(event: e.CombinationEvent, theme: Theme) -> Headline | None:
    match event:
        case e.Guessed():
            word = theme.word(event.action).capitalize()
            return 3, f"✅ {word} was right" if event.result == "right" else f"❌ {word} was wrong"
        case e.GaveWay():
            return 3, "✅ It gives way"
        case e.RolledPercent():
            return 2, f"🎲 Rolled {event.roll}"
        case e.RuledOut():
            return 1, f"💡 It isn't {theme.word(event.action).capitalize()}"
        case e.Told():
            return 1, f"💡 It's {theme.word(event.action).capitalize()}"
        case e.Started():
            return 0, {"open": "✨ No trouble at all", "jammed": "🎲 Bad luck", None: "Started"}[event.at_once]
    return None


def dice_line(entry: Entry, theme: Theme) -> str | None:
    for event in entry.events:
        match event:
            case e.Claimed():
                return f"Own roll: a {RESULT_NAMES[event.result]}"
            case e.Tested(raised=True):
                return (
                    f"d20 → {commas(event.rolls)}: reliable {event.kept}{signed(event.modifier)} against DC {event.dc}"
                )
            case e.Tested(kept=1 | 20):
                return f"d20 → {commas(event.rolls)}: a natural {event.kept}"
            case e.Tested():
                return f"d20 → {commas(event.rolls)}: {event.kept}{signed(event.modifier)} against DC {event.dc}"
            case e.Drawn():
                return f"d{event.sides} → {event.roll}, lucky on {event.better_up_to} or less"
            case e.RolledPercent():
                return phrase(event, theme)
            case Harmed():
                return f"Spikes: d{event.sides} → {sum(event.rolls)} damage"
    return None


def phrase(event: e.CombinationEvent, theme: Theme) -> str:
    match event:
        case e.Started(at_once="open"):
            return "An automatic success"
        case e.Started(at_once="jammed"):
            return f"It {theme.jams} at once"
        case e.Started():
            return f"Started on version {event.version}" if event.version else "Started"
        case e.Claimed():
            return f"Own roll: said that it was a {RESULT_NAMES[event.result]}"
        case e.Tested():
            kept = f", keeping {event.kept}\n{event.kept}" if len(event.rolls) > 1 else ""
            kept = f", which counts as {event.kept} for a reliable thief\n{event.kept}" if event.raised else kept
            rolled = f"d20 → {listed(map(str, event.rolls), 'and')}{kept}"
            if event.kept in (1, 20):
                return f"{rolled}, a natural {event.kept}!"
            return f"{rolled} {signed(event.modifier)} = {event.kept + event.modifier}, against DC {event.dc}"
        case e.Drawn():
            return f"Exact odds: d{event.sides} → {event.roll}, lucky on {event.better_up_to} or less"
        case e.RolledPercent():
            return f"d100 → {event.roll}, needed {event.percent} or less"
        case e.RuledOut():
            return f"Step {event.step + 1} is not {theme.word(event.action)}"
        case e.Told():
            return f"Step {event.step + 1} is {theme.word(event.action)}"
        case e.Guessed():
            verdict = {"right": "right", "forgiven": "wrong, but forgiven"}.get(event.result, "wrong")
            return f"Step {event.step + 1}, {theme.word(event.action)}: {verdict}"
        case e.GaveWay():
            return (
                f"Step 1, {theme.word(event.action)}: the crack gives way\nStep 1 was really {theme.word(event.real)}"
            )

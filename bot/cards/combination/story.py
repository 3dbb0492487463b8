"""A combination lock's events in words, as plain text."""

from functools import lru_cache

from bot.cards.combination.words import RESULT_NAMES, action_label
from bot.cards.game import Headline
from bot.cards.rolls import plain_roll, whole_roll
from bot.cards.text import signed
from bot.rules.combination import events as e
from bot.rules.combination.theme import Theme, themed
from bot.rules.events import Ended, Entry, Harmed
from bot.words import all_of, msg


@lru_cache(maxsize=256)
def news(event: e.CombinationEvent, theme: Theme) -> Headline | None:
    match event:
        case e.Guessed(result="right"):
            return 3, msg("✅ {action} was right", action=action_label(theme, event.action))
        case e.Guessed():
            return 3, msg("❌ {action} was wrong", action=action_label(theme, event.action))
        case e.GaveWay():
            return 3, msg("✅ It gives way")
        case e.RolledPercent():
            return 2, msg("🎲 Rolled {roll}", roll=event.roll)
        case e.RuledOut():
            return 1, msg("💡 It isn't {action}", action=action_label(theme, event.action))
        case e.Told():
            return 1, msg("💡 Revealed: {action}", action=action_label(theme, event.action))
        case e.Started(at_once="open"):
            return 0, msg("✨ No trouble at all")
        case e.Started():
            return 0, msg("🎲 Bad luck") if event.at_once else msg("Started")
    return None


def dice_line(entry: Entry, theme: Theme) -> str | None:
    """One plain sentence. The log has every die."""
    for event in entry.events:
        match event:
            case e.Claimed():
                return msg("Their own roll was a {result}.", result=RESULT_NAMES[event.result])
            case e.Tested(kept=1 | 20):
                return msg("Rolled a natural {roll}.", roll=event.kept)
            case e.Tested():
                return plain_roll(event.kept, event.modifier, event.dc)
            case e.RolledPercent():
                return msg("Rolled {roll}, and needed {most} or less.", roll=event.roll, most=event.percent)
            case Harmed() if not any(isinstance(each, Ended) for each in entry.events[: entry.events.index(event)]):
                return msg("The spikes dealt {damage} damage.", damage=event.total)
    return None


def phrase(event: e.CombinationEvent, theme: Theme) -> str:
    match event:
        case e.Started(at_once="open"):
            return msg("An automatic success")
        case e.Started(at_once="jammed"):
            return msg("It {jams} at once", jams=themed(theme.jams))
        case e.Started():
            return msg("Started on version {name}", name=event.version) if event.version else msg("Started")
        case e.Claimed():
            return msg("Own roll: said that it was a {result}", result=RESULT_NAMES[event.result])
        case e.Tested():
            return _tested(event)
        case e.Drawn():
            return msg(
                "Exact odds: {die} → {roll}, lucky on {most} or less",
                die=f"d{event.sides}",
                roll=event.roll,
                most=event.better_up_to,
            )
        case e.RolledPercent():
            return msg("{die} → {roll}, needed {most} or less", die="d100", roll=event.roll, most=event.percent)
        case e.RuledOut():
            return msg("Step {step} is not {action}", step=event.step + 1, action=theme.word(event.action))
        case e.Told():
            return msg("Step {step} is {action}", step=event.step + 1, action=theme.word(event.action))
        case e.Guessed():
            step, action = event.step + 1, theme.word(event.action)
            if event.result == "right":
                return msg("Step {step}, {action}: right", step=step, action=action)
            if event.result == "forgiven":
                return msg("Step {step}, {action}: wrong, but forgiven", step=step, action=action)
            return msg("Step {step}, {action}: wrong", step=step, action=action)
        case e.GaveWay():
            return msg(
                "Step 1, {action}: the crack gives way. Step 1 was really {real}",
                action=theme.word(event.action),
                real=theme.word(event.real),
            )


def _tested(event: e.Tested) -> str:
    rolls = all_of(map(str, event.rolls))
    if event.raised:
        return msg(
            "d20 → {rolls}, which counts as {kept} for a reliable thief. {kept} {bonus} = {total}, against DC {dc}",
            rolls=rolls,
            kept=event.kept,
            bonus=signed(event.modifier),
            total=event.kept + event.modifier,
            dc=event.dc,
        )
    if event.kept in (1, 20):
        return msg("d20 → {rolls}, a natural {kept}!", rolls=rolls, kept=event.kept)
    return whole_roll(event.rolls, event.kept, event.modifier, event.dc)

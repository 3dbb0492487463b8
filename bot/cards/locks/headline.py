"""What just happened, in a few words, for the top of a card."""

from bot.cards.game import Headline
from bot.cards.games import card_of_event
from bot.cards.locks.story import ruling
from bot.cards.text import name_of
from bot.rules import events as e
from bot.rules.combination.theme import Theme
from bot.rules.events import BaseEvent, Entry
from bot.words import msg, sentences

_HEARD = {
    "trap": msg("The trap set off the alarm."),
    "jam": msg("The jam set off the alarm."),
    "snap": msg("The snapping pick set off the alarm."),
    "forced": msg("Forcing it set off the alarm."),
    "force": msg("Forcing it set off the alarm."),
    "check": msg("The failed roll set off the alarm."),
    "rush": msg("The rushed miss set off the alarm."),
    "improvise": msg("Making a pick set off the alarm."),
    "listen": msg("Listening set off the alarm."),
    "risk": msg("Failing there set off the alarm."),
    "allowed": msg("That was loud, and set off the alarm."),
}


def headline(entry: Entry, theme: Theme | None) -> str:
    """Plain text, not yet escaped: the tap's biggest news."""
    news = [found for event in reversed(entry.events) if (found := _news(event, entry, theme))]
    return max(news, key=lambda found: found[0], default=(0, ""))[1]


def alarm_cause(entry: Entry) -> str | None:
    """What made the last noise, if this tap sounded the alarm."""
    noises = [event for event in entry.events if isinstance(event, e.Noise)]
    return _HEARD[noises[-1].cause] if noises and e.Alarm() in entry.events else None


def _news(event: BaseEvent, entry: Entry, theme: Theme | None) -> Headline | None:
    if not isinstance(event, e.TableEvent):
        return card_of_event(event).news(event, entry, theme)
    name = name_of(entry.by)
    match event:
        case e.Alarm():
            return 9, sentences("🚨", alarm_cause(entry) or msg("The alarm sounds!"))
        case e.Caught():
            return 9, msg("⛓️ The crew is caught!")
        case e.Listened():
            return 7, msg("👂 {name} listened", name=name)
        case e.Ruled(what=what) if what != "hint":
            return 8, ruling(event)
        case e.Ended(ending="abandoned"):
            return 7, msg("{name} gave up", name=name)
        case e.LeftBehind():
            return 8, msg("The heist is over")
        case e.UsedKey():
            return 6, msg("🗝️ The key turns")
        case e.Forced(worked=True):
            return 7, msg("💪 {name} forced it", name=name)
        case e.Forced():
            return 7, msg("💪 {name} couldn't force it", name=name)
        case e.LentHand():
            return 7, msg("🤝 {name} lent a hand", name=name)
        case e.KeptWatch():
            return 7, msg("👀 {name} keeps watch", name=name)
        case e.Asked():
            return 7, msg("🙋 {name} asks the GM", name=name)
        case e.TurnedAway():
            return 1, msg("Too hard for {name}", name=name)
        case e.TookOver():
            return 1, msg("{name} took over", name=name)
        case e.Stopped():
            return 1, msg("{name} stopped", name=name)
    return None

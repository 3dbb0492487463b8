"""What just happened, in a few words, for the top of a card."""

from bot.cards.game import Headline
from bot.cards.games import card_of_event
from bot.cards.locks.story import ruling
from bot.cards.text import name_of
from bot.rules import events as e
from bot.rules.combination.theme import Theme
from bot.rules.events import BaseEvent, Entry


def headline(entry: Entry, theme: Theme | None) -> str:
    """Plain text, not yet escaped: the tap's biggest news."""
    news = [found for event in reversed(entry.events) if (found := _news(event, entry, theme))]
    return max(news, key=lambda found: found[0], default=(0, ""))[1]


def _news(event: BaseEvent, entry: Entry, theme: Theme | None) -> Headline | None:
    if not isinstance(event, e.TableEvent):
        return card_of_event(event).news(event, entry, theme)
    match event:
        case e.Alarm():
            return 9, "🚨 Alarm!"
        case e.Ruled(what=what) if what != "hint":
            return 8, ruling(event)
        case e.Ended(ending="abandoned"):
            return 7, f"{name_of(entry.by)} gave up"
        case e.LeftBehind():
            return 8, "The heist is over"
        case e.UsedKey():
            return 6, "🗝️ The key turns"
        case e.Forced():
            return (
                7,
                f"💪 {name_of(entry.by)} forced it" if event.worked else f"💪 {name_of(entry.by)} couldn't force it",
            )
        case e.LentHand():
            return 7, f"🤝 {name_of(entry.by)} lent a hand"
        case e.KeptWatch():
            return 7, f"👀 {name_of(entry.by)} keeps watch"
        case e.Asked():
            return 7, f"🙋 {name_of(entry.by)} asks the GM"
        case e.TurnedAway():
            return 1, f"Too hard for {name_of(entry.by)}"
        case e.TookOver():
            return 1, f"{name_of(entry.by)} took over"
        case e.Stopped():
            return 1, f"{name_of(entry.by)} stopped"
    return None

"""A player's request to the GM, in the channel."""

from bot.cards import ids
from bot.cards.parts import BLUE, GREEN, GREY, Button, Card, card, row
from bot.cards.text import escape, lines, small
from bot.rules.assists import LOUD_NOISE
from bot.rules.views import AskView

_STATES = {
    "allow": ("The GM allows it.", GREEN),
    "allow loudly": (f"The GM allows it, with {LOUD_NOISE} noise.", GREEN),
    "refuse": ("The GM refuses.", GREY),
    "undone": ("The GM took this request back.", GREY),
    "moot": ("There is no need to answer this now.", GREY),
}


def ask_words(ask: AskView) -> str:
    return lines(f"🙋 {escape(ask.by)} asks the GM, at {escape(ask.lock_name)}:", f"> {escape(ask.text)}")


def ask_card(ask: AskView) -> Card:
    if ask.state == "withdrawn":
        return card(small(f"A request at {escape(ask.lock_name)} was withdrawn."))
    if ask.state != "waiting":
        words, colour = _STATES[ask.state]
        return card(ask_words(ask), words, colour=colour)
    return card(
        ask_words(ask),
        small(f"For the GM. Allowing opens it; loudly makes {LOUD_NOISE} noise."),
        row(
            Button("Allow", ids.AnswerAsk(ask.id, "allow"), "success"),
            Button("Allow loudly", ids.AnswerAsk(ask.id, "allow loudly"), "primary"),
            Button("Refuse", ids.AnswerAsk(ask.id, "refuse")),
        ),
        colour=BLUE,
    )


def retired_ask(ask: AskView) -> Card:
    return card(small(f"A request at {escape(ask.lock_name)} has moved further down."))

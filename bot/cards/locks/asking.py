"""A player's request to the GM, in the channel."""

from bot.cards import ids
from bot.cards.parts import BLUE, GREEN, GREY, Button, Card, Field, Form, card, row
from bot.cards.text import escape, lines, quotation, small
from bot.rules.assists import ASK_LIMIT, LOUD_NOISE
from bot.rules.views import AskView
from bot.words import msg

_STATES = {
    "allow": (msg("The GM allows it."), GREEN),
    "allow loudly": (msg("The GM allows it, with {noise} noise.", noise=LOUD_NOISE), GREEN),
    "refuse": (msg("The GM refuses."), GREY),
    "undone": (msg("The GM took this request back."), GREY),
    "moot": (msg("There is no need to answer this now."), GREY),
}


def ask_words(ask: AskView) -> str:
    asks = msg("🙋 {name} asks the GM, at {lock}:", name=escape(ask.by), lock=escape(ask.lock_name))
    return lines(asks, quotation(escape(ask.text)))


def ask_card(ask: AskView) -> Card:
    if ask.state == "withdrawn":
        return card(small(msg("A request at {lock} was withdrawn.", lock=escape(ask.lock_name))))
    if ask.state != "waiting":
        words, colour = _STATES[ask.state]
        reply = lines(msg("The GM says: not that way."), quotation(escape(ask.reply))) if ask.reply else None
        return card(ask_words(ask), reply or words, colour=colour)
    return card(
        ask_words(ask),
        small(
            msg("These are for the GM. Allow opens it, and Allow loudly also makes {noise} noise.", noise=LOUD_NOISE)
        ),
        row(
            Button(msg("Allow"), ids.AnswerAsk(ask.id, "allow"), "success"),
            Button(msg("Allow loudly"), ids.AnswerAsk(ask.id, "allow loudly"), "primary"),
        ),
        row(Button(msg("Refuse"), ids.AnswerAsk(ask.id, "refuse"))),
        colour=BLUE,
    )


def retired_ask(ask: AskView) -> Card:
    return card(small(msg("A request at {lock} has moved further down.", lock=escape(ask.lock_name))))


def refusal_form(ask: int) -> Form:
    hint = msg("Everyone at the table sees them. You may leave this empty.")
    field = Field("reply", msg("A few words for the table"), hint, paragraph=True, longest=ASK_LIMIT)
    return Form(ids.RefuseAsk(ask, "send"), msg("Not that way"), (field,))

"""What is said in private about a random heist."""

from collections.abc import Sequence

from bot.cards.parts import Card, card
from bot.cards.text import capital, clip, first_few
from bot.rules.heist.generator.tuning import Order
from bot.rules.thief import Thief
from bot.words import (
    from_data,
    msg,
    sentences,
)

_NAMED = 4
SIZES = {"short": msg("short"), "medium": msg("medium", context="a heist's size"), "long": msg("long")}
CHALLENGES = {
    "easy": msg("easy", context="a challenge"),
    "fair": msg("fair"),
    "hard": msg("hard", context="a challenge"),
}


def casing_card() -> Card:
    return card(msg("Casing the place. It takes a few seconds."))


def order_words(order: Order, thieves: Sequence[Thief]) -> str:
    """Plain text, for the GM alone: the seed gives the whole plan."""
    ordered = msg(
        "{setting}, {size}, {challenge}, seed {seed}.",
        setting=capital(from_data(order.setting)),
        size=SIZES[order.size],
        challenge=CHALLENGES[order.challenge],
        seed=str(order.seed),
    )
    if not thieves:
        return sentences(ordered, msg("Tuned for the thief that it comes with."))
    return sentences(ordered, msg("Tuned for {crew}.", crew=party_words([thief.name for thief in thieves])))


def party_words(names: Sequence[str]) -> str:
    """Not yet escaped."""
    return first_few([clip(name, 20) for name in names], _NAMED)

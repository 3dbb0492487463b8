"""What is said in private about a random heist."""

from collections.abc import Sequence

from bot.cards.heists.words import first_few
from bot.cards.parts import Card, card
from bot.cards.text import clip
from bot.rules.heist.generator.tuning import Order
from bot.rules.thief import Thief
from bot.words import (
    msg,
    sentences,
)

_NAMED = 4


def casing_card() -> Card:
    return card(msg("Casing the place. It takes a few seconds."))


def order_words(order: Order, thieves: Sequence[Thief]) -> str:
    """Plain text, for the GM alone: the seed gives the whole plan."""
    ordered = msg(
        "{setting}, {size}, {challenge}, seed {seed}.",
        setting=order.setting.capitalize(),
        size=order.size,
        challenge=order.challenge,
        seed=str(order.seed),
    )
    if not thieves:
        return sentences(ordered, msg("Tuned for the thief that it comes with."))
    return sentences(ordered, msg("Tuned for {crew}.", crew=party_words([thief.name for thief in thieves])))


def party_words(names: Sequence[str]) -> str:
    """Not yet escaped."""
    return first_few([clip(name, 20) for name in names], _NAMED)

"""What is said in private about a random heist."""

from collections.abc import Sequence

from bot.cards.parts import Card, card
from bot.cards.text import clip
from bot.rules.heist.generator.tuning import Order
from bot.rules.thief import Thief
from bot.rules.typed import listed

_NAMED = 4


def casing_card() -> Card:
    return card("Casing the place. It takes a few seconds.")


def order_words(order: Order, thieves: Sequence[Thief]) -> str:
    """Plain text, for the GM alone: the seed gives the whole plan."""
    crew = party_words([thief.name for thief in thieves]) if thieves else "the thief that it comes with"
    return f"{order.setting.capitalize()}, {order.size}, {order.challenge}, seed {order.seed}. Tuned for {crew}."


def party_words(names: Sequence[str]) -> str:
    """Not yet escaped."""
    more = [f"{len(names) - _NAMED} more"] if names[_NAMED:] else []
    return listed([*(clip(name, 20) for name in names[:_NAMED]), *more], "and") if names else ""

"""A d20 in words, as every game and assist tells it."""

from collections.abc import Sequence

from bot.cards.text import signed
from bot.rules.dice import Edge
from bot.words import all_of, msg

EDGES: dict[Edge, str] = {"advantage": msg("advantage"), "disadvantage": msg("disadvantage")}


def plain_roll(kept: int, bonus: int, dc: int) -> str:
    """For a card."""
    return msg("Rolled {sum}, and needed {dc}.", sum=_summed(kept, bonus), dc=dc)


def whole_roll(rolls: Sequence[int], kept: int, bonus: int, dc: int) -> str:
    """With every die, for the log."""
    if len(rolls) > 1:
        shown = all_of(map(str, rolls))
        return msg("d20 → {rolls}, keeping {sum}, against DC {dc}", rolls=shown, sum=_summed(kept, bonus), dc=dc)
    return msg("d20 → {sum}, against DC {dc}", sum=_summed(kept, bonus), dc=dc)


def not_on_sheet(skill: str) -> str:
    return msg("The sheet has no {skill}.", skill=skill)


def _summed(kept: int, bonus: int) -> str:
    return f"{kept} {signed(bonus)} = {kept + bonus}".replace("-", "−")

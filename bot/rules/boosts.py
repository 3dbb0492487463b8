"""A boost: a bonus for one try, such as a spell's d4, with advantage or disadvantage."""

import re
from typing import get_args

from msgspec import Struct

from bot.rules.dice import Dice, Edge
from bot.rules.events import Boosted
from bot.rules.refusals import BadOption, BadValue
from bot.rules.typed import DIE, Options, is_blank, loose_key, plain_dice, quoted, read_choice, whole_number
from bot.words import msg

MOST_BOOST = 20
NO_EDGE = "neither"
_MOST_TERMS = 5
_TERM = re.compile(r"([+-])(?:([0-9]{0,3})d([0-9]{1,3})|([0-9]{1,6}))")
_WORD = r"[^\W\d]+(?:['-][^\W\d]+)*"
_EDGES: dict[str, Edge] = {
    **dict.fromkeys(("advantage", "adv", "vantagem", "ventaja", "avantage", "vorteil"), "advantage"),
    **dict.fromkeys(
        ("disadvantage", "disadv", "dis", "desvantagem", "desventaja", "desavantage", "nachteil"), "disadvantage"
    ),
}
# A word that changes the sum is no mere name for the boost.
_ARITHMETIC = re.compile(
    rf"\b(?:{DIE}|x|k[hl]|or|no|not|without|times|twice|double|half|keep|drop|reroll|max|min|less|subtract|negative)\b"
)
_PENALTY = re.compile(r"\b(?:penalty|bane|malus)\b")


class Boost(Struct, frozen=True):
    dice: tuple[int, ...] = ()
    """The sides of each; negative for a die that is taken away."""
    flat: int = 0
    edge: Edge | None = None

    def roll(self, dice: Dice, own_edge: Edge | None = None) -> Boosted:
        rolls = tuple((sides, dice(abs(sides))) for sides in self.dice)
        return Boosted(rolls, self.flat, self.edge, cancels=len({self.edge, own_edge} - {None}) == 2)


def edge_after(boosted: Boosted, own_edge: Edge | None) -> Edge | None:
    """Two of a kind are no more than one."""
    return None if boosted.cancels else boosted.edge or own_edge


def read_boost(options: Options) -> Boost:
    chosen = read_choice(options, "edge", (*get_args(Edge), NO_EDGE))
    edge = next((each for each in get_args(Edge) if each == chosen), None)
    text = options.get("boost", "")
    edges = {edge, *map(_EDGES.get, re.findall(_WORD, loose_key(text)))} - {None}
    if len(edges) > 1:
        advice = msg("Advantage and disadvantage cancel each other. Give one, or neither.")
        raise BadValue("boost", quoted(text), advice)
    boost = Boost(*_read_bonus(text), next(iter(edges), None))
    if boost == Boost():
        raise BadOption("boost", msg("That boost was empty. Give a bonus, such as 1d4, or advantage or disadvantage."))
    return boost


def _read_bonus(text: str) -> tuple[tuple[int, ...], int]:
    terms = _terms(text)
    if terms is None:
        raise BadValue("boost", quoted(text), msg("Type a number, dice or both, such as +2, 1d4 or d8+1."))
    dice = tuple(sides for count, sides in terms if sides for _ in range(count))
    flat = sum(count for count, sides in terms if not sides)
    highest = flat + sum(sides if sides > 0 else -1 for sides in dice)
    lowest = flat + sum(1 if sides > 0 else sides for sides in dice)
    if highest > MOST_BOOST or lowest < -MOST_BOOST or len(dice) > MOST_BOOST:
        advice = msg("A boost may come to {most} at most, up or down, however it rolls.", most=MOST_BOOST)
        raise BadValue("boost", quoted(text), advice)
    return dice, flat


def _terms(text: str) -> list[tuple[int, int]] | None:
    """Each is a count of dice and their signed sides, or a signed number and 0. None if it can't be read."""
    if len(text) > 100 or re.search(r"\d \d", loose_key(text)):
        return None
    if is_blank(text) or loose_key(text) in _EDGES:
        return []
    if (number := whole_number(text)) is not None:
        return [(number, 0)]
    typed = _bare_sum(text)
    if typed is None:
        return None
    found = _TERM.findall(typed)
    if _TERM.sub("", typed) or len(found) > _MOST_TERMS:
        return None
    if any(sides and (int(sides) < 2 or not int(count or 1)) for _, count, sides, _ in found):
        return None
    return [
        (int(count or 1), int(sign + sides)) if sides else (int(sign + flat), 0) for sign, count, sides, flat in found
    ]


def _bare_sum(text: str) -> str | None:
    """Without the words that say where it comes from: `1W4 (guidance) and 2` is `+1d4+2`."""
    typed = plain_dice(re.sub("[‐‑‒–—−]", "-", loose_key(text)))
    typed = re.sub(r"\bminus\b", "-", re.sub(r"\bplus\b", "+", typed))
    words = " ".join(re.findall(_WORD, re.sub(r"(?<![^\W\d])d\d+", " ", typed)))
    # The dash of `guidance - 1d4` may or may not be a minus.
    if (
        _ARITHMETIC.search(words)
        or (_PENALTY.search(words) and "-" not in typed)
        or re.match(r"[^\d]*\w - d?\d", typed)
    ):
        return None
    typed = re.sub(r"(?:\band\b|&|, )(?=[^\d+-]*\d)", "+", re.sub(r"\b(?:and|with) (?=\D*$)", "", typed))
    typed = re.sub(rf"(?:[-+] ?(?=\D*$))?(?!d\d){_WORD}", " ", typed)
    typed = re.sub(r" *([-+]) *", r"\1", re.sub(r"[()\[\]:\"']|, |,$", " ", typed)).strip(" .")
    return typed if typed.startswith(("+", "-")) else f"+{typed}"

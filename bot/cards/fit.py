"""How tall a card will be on a phone, worked out from its text. scripts/screenshots measures the real thing."""

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache

from bot.cards.parts import Card, Drawing, Part, Picture, Row
from bot.words import ENGLISH, Language, into

MOST_HEIGHT = 560
"""In px, with the author's line above it."""
_FRAME, _GAP, _ROW, _MENU, _TUMBLERS = 62 + 34, 8, 32, 44, 150
_LINES = (("### ", 26, 26), ("-# ", 37, 18), ("> ", 30, 22), ("", 32, 22))
"""How each kind of line begins, the characters that fit on it, and its height."""
_ROW_WIDTH, _BUTTON, _A_LETTER = 262, 34, 7
_UNSEEN = re.compile(r"\\(?=\W)|\*\*|~~|\|\||\(https://\S+\)")


def height_of(message: Card, language: Language = ENGLISH) -> int:
    return _FRAME - _GAP + sum(_GAP + _height(part, language) for part in message.parts)


def first_that_fits(cards: Iterable[Card], language: Language = ENGLISH) -> Card:
    """Or else the last. They go from the fullest to the leanest."""
    for each in cards:
        if height_of(each, language) <= MOST_HEIGHT:
            break
    return each


def text_height(text: str, language: Language = ENGLISH) -> int:
    return sum(map(_line_height, into(text, language).split("\n")))


def _height(part: Part, language: Language) -> int:
    match part:
        case str():
            return text_height(part, language)
        case Row():
            widths = (_BUTTON + _A_LETTER * len(into(button.label, language)) for button in part.buttons)
            return _wrapped(widths) * (_ROW + _GAP) - _GAP
        case Drawing():
            return part.height // 2
        case Picture():
            return _TUMBLERS
    return _MENU


@lru_cache(maxsize=512)
def _line_height(line: str) -> int:
    start, room, height = next(each for each in _LINES if line.startswith(each[0]))
    seen = re.sub("[\U0001f000-\U0001faff⌚-➿⬀-⯿]", "mmm", _UNSEEN.sub("", line.removeprefix(start)))
    return height * max(1, len(textwrap.wrap(seen, room)))


def _wrapped(widths: Iterable[int]) -> int:
    rows, used = 1, 0
    for width in widths:
        rows, used = (rows + 1, width) if used and used + width > _ROW_WIDTH else (rows, used + width)
        used += _GAP
    return rows

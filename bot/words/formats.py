"""Lists and numbers, as each language writes them."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot.words.language import Language
from bot.words.text import Text, into


def all_of(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    return Text(_listed, "standard", tuple(items))


def one_of(items: Iterable[str]) -> str:
    """As in "a, b or c"."""
    return Text(_listed, "or", tuple(items))


def decimal(number: float | Decimal, places: int = 0) -> str:
    return Text(_decimal, number, places)


def percentage(number: float, places: int = 0) -> str:
    """Of 45, "45%"."""
    return Text(_percentage, number, places)


def _listed(language: Language, style: Literal["standard", "or"], items: tuple[str, ...]) -> str:
    return format_list([into(item, language) for item in items], style, language.locale)


def _decimal(language: Language, number: float | Decimal, places: int) -> str:
    return format_decimal(number, "#,##0" + _fraction(places), language.locale)


@lru_cache(maxsize=1024)
def _percentage(language: Language, number: float, places: int) -> str:
    pattern = language.locale.percent_formats[None].pattern.replace("0", "0" + _fraction(places))
    return format_percent(number / 100, pattern, language.locale)


def _fraction(places: int) -> str:
    return "." + "0" * places if places else ""

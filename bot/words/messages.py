"""A message: a whole English sentence with named parameters. Its English is its key in every catalogue."""

from collections.abc import Mapping
from functools import lru_cache

from bot.words.language import Language
from bot.words.text import Text, into

Values = Mapping[str, str | int]


def msg(english: str, /, *, context: str = "", **values: str | int) -> str:
    """As in `msg("{name} took over.", name=name)`. A whole number is written as the language writes one.

    `context` parts two uses of the same English that another language may word apart.
    """
    return Text(_one_form, context, english, values) if values else _fixed(context, english)


def plural(one: str, many: str, /, count: int, *, context: str = "", **values: str | int) -> str:
    """As in `plural("You have {count} pick.", "You have {count} picks.", picks)`."""
    return Text(_by_count, context, one, many, count, values)


def labelled(label: str, text: str) -> str:
    """A message, since French puts a space before its colon."""
    return msg("{label}: {text}", label=label, text=text)


def from_data(english: str, context: str = "") -> str:
    """Words from data/, which take no parameters. A host's own are in no catalogue, and stay as they are."""
    return Text(_looked_up, context, english) if english else ""


@lru_cache(maxsize=1024)
def _fixed(context: str, english: str) -> str:
    """Most labels take no parameters, and are the same on every card."""
    return Text(_one_form, context, english, {})


def _looked_up(language: Language, context: str, english: str) -> str:
    return language.catalogue.pgettext(context, english) if context else language.catalogue.gettext(english)


def _one_form(language: Language, context: str, english: str, values: Values) -> str:
    return _filled(_looked_up(language, context, english), values, language)


def _by_count(language: Language, context: str, one: str, many: str, count: int, values: Values) -> str:
    catalogue, size = language.catalogue, abs(count)
    form = catalogue.npgettext(context, one, many, size) if context else catalogue.ngettext(one, many, size)
    return _filled(form, {"count": count, **values}, language)


def _filled(form: str, values: Values, language: Language) -> str:
    written = {
        name: into(value, language) if isinstance(value, str) else language.number(value)
        for name, value in values.items()
    }
    return form.format_map(written)

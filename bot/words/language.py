"""A language: its catalogue of messages, and its ways with numbers, lists and dates."""

import gettext
import io
from functools import lru_cache

from babel import Locale
from babel.numbers import format_decimal


class Language:
    def __init__(self, code: str, locale: str, compiled: bytes = b"") -> None:
        """`locale` is Babel's name for it, and `compiled` its catalogue as a .mo file."""
        self.code, self._made_from = code, (code, locale, compiled)
        self.locale = Locale.parse(locale)
        self.catalogue = gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()

    def __reduce__(self) -> str | tuple[type["Language"], tuple[str, str, bytes]]:
        """For the worker. A catalogue's rule for plurals can't be pickled."""
        return "ENGLISH" if self is ENGLISH else (Language, self._made_from)

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    @property
    def name(self) -> str:
        """In itself."""
        name = (self.locale.display_name if "-" in self.code else self.locale.language_name) or self.code
        return name[0].upper() + name[1:]

    def number(self, number: int) -> str:
        return _number(number, self)


@lru_cache(maxsize=1024)
def _number(number: int, language: Language) -> str:
    return format_decimal(number, locale=language.locale)


ENGLISH = Language("en", "en_GB")
"""The language of the source, which needs no catalogue."""

"""From a gettext catalogue to a language."""

import io

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bot.words.language import Language


def language_of(code: str, catalogue: Catalog) -> Language:
    """A message that it lacks, or marks as fuzzy, stays in English."""
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return Language(code, str(catalogue.locale), compiled.getvalue())

"""Messages as values, and putting them into a language. It imports nothing else of ours."""

from bot.words.formats import all_of, decimal, one_of, percentage
from bot.words.language import ENGLISH, Language
from bot.words.messages import from_data, labelled, msg, plural
from bot.words.text import Text, after_translation, into, joined, layout, sentences

__all__ = [
    "ENGLISH",
    "Language",
    "Text",
    "after_translation",
    "all_of",
    "decimal",
    "from_data",
    "into",
    "joined",
    "labelled",
    "layout",
    "msg",
    "one_of",
    "percentage",
    "plural",
    "sentences",
]

"""The words that people may type in other languages, and what each is in English."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bot.rules.refusals import BadOption
from bot.rules.typed import Options, loose_key, one_line, quoted
from bot.words import msg, one_of

KEYWORDS = {
    "difficulty": ("easy", "medium", "hard", "very hard", "test", "own roll"),
    "pathfinder": ("poor", "simple", "average", "good", "superior"),
    "quality": ("cracked", "weathered", "secured", "spiked"),
    "edge": ("advantage", "disadvantage"),
    "tumblers": ("easy", "moderate", "hard"),
    "traps": ("random", "none"),
    "effect": ("standard", "lost-turn", "explosive", "acid"),
    "needs": ("fine",),
    "when": ("at once", "noise", "alarm", "leaving"),
    "risk": ("blocks", "caught", "noise", "damage", "and"),
    "check": ("or", "group", "own roll"),
    "odds": ("in",),
    "route": ("and", "or", "gm"),
    "noise": ("mistakes", "traps"),
    "pace": ("players", "gm"),
}
"""By the option that they are typed in. A catalogue has each under the context `typed: ` and that option."""
_BY_WORD = ("quality", "edge", "tumblers", "traps", "effect", "needs", "when", "risk", "noise", "pace")
_WORD = re.compile(r"[^\W\d_]+")
_MOST_WORDS, _LONGEST = 4, 200
Meanings = dict[str, str]
"""The English, by the code of each language that has the word."""


class Vocabulary(Struct, frozen=True):
    words: Mapping[str, Mapping[str, Meanings]] = {}
    """By kind, and then by `phrase_key`. None is a keyword of that kind in English, since English wins."""
    language: str = "en"
    """The channel's, which wins a clash between the others."""

    def meaning(self, kind: str, phrase: str) -> str | None:
        meanings = self.words.get(kind, {}).get(phrase_key(phrase), {})
        if self.language in meanings:
            return meanings[self.language]
        if len(english := sorted(set(meanings.values()))) > 1:
            clash = msg(
                "{value} means different things in different languages. Type {choices}.",
                value=quoted(phrase),
                choices=one_of(english),
            )
            raise BadOption(kind, clash)
        return next(iter(english), None)

    def english(self, kind: str, text: str) -> str:
        """With each phrase that is known put into English, the longest first. All else stays as it was typed."""
        if kind not in self.words or len(text) > _LONGEST:
            return text
        text = one_line(text)
        words, written, done = list(_WORD.finditer(text)), "", 0
        for at, first in enumerate(words):
            for last in reversed(words[at : at + _MOST_WORDS] if first.start() >= done else []):
                if meaning := self.meaning(kind, text[first.start() : last.end()]):
                    written, done = written + text[done : first.start()] + meaning, last.end()
                    break
        return written + text[done:]

    def in_english(self, options: Options) -> dict[str, str]:
        """Those options that hold nothing but keywords."""
        return {name: self.english(name, text) if name in _BY_WORD else text for name, text in options.items()}

    def spellings(self, kind: str, english: str) -> list[str]:
        """As `phrase_key` gives them."""
        return [key for key, meanings in self.words.get(kind, {}).items() if english in meanings.values()]


ENGLISH_ONLY = Vocabulary()


def phrase_key(phrase: str) -> str:
    return re.sub(r"[-_' ]", "", loose_key(phrase))

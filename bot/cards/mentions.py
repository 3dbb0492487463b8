"""Turns the commands that a message names into mentions, which can be tapped.

Users' text is never touched, since `escape` has put a backslash before its slashes and backticks.
"""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.cards.parts import Card
from bot.cards.text import length

MOST_TEXT = 4_000
_MAY_NAME_ONE = re.compile("/[a-z]")
"""A quick look first, since most cards have a slash only in a count, such as Noise 2/6."""


class CommandMentions:
    def __init__(self, ids: Mapping[str, int]) -> None:
        """By each command's full name, such as `lock show`."""
        self._ids = ids
        names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        self._found = re.compile(
            rf"\\.|```.*?```|`/(?P<coded>{names})(?: (?P<options>[^`]+))?`|`[^`]*`"
            rf"|(?<![^\s(])/(?P<bare>{names})(?![\w/-])",
            re.DOTALL,
        )

    def put_in(self, card: Card, most_text: int = MOST_TEXT) -> Card:
        """A mention is longer than its name, so a card with no room for them stays as it is."""
        if not self._ids:
            return card
        parts = tuple(
            self._found.sub(self._mention, part) if isinstance(part, str) and _MAY_NAME_ONE.search(part) else part
            for part in card.parts
        )
        if parts == card.parts or sum(length(part) + 1 for part in parts if isinstance(part, str)) > most_text:
            return card
        return replace(card, parts=parts)

    def _mention(self, found: re.Match[str]) -> str:
        name = found["coded"] or found["bare"]
        if not name:
            return found[0]
        return f"</{name}:{self._ids[name]}>" + (f" `{found['options']}`" if found["options"] else "")

"""A theme gives the same game other words."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.combination.actions import ACTIONS, STEPS, Action, Combination
from bot.rules.refusals import BadOption
from bot.rules.typed import fold, listed, one_line, quoted

Word = Annotated[str, Meta(pattern=r"^[^\W\d_]{1,12}$")]
Phrase = Annotated[str, Meta(pattern=r"^[^\W\d_][\w ]{0,19}$")]


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    actions: tuple[Word, Word, Word]
    stiff: Phrase
    jammed: Phrase
    open: Phrase
    jams: Phrase
    """The verb in "a second slip jams it"."""
    name: str = ""

    def word(self, action: Action) -> str:
        return self.actions[ACTIONS.index(action)]

    def action(self, word: str) -> Action | None:
        """Twist, tap and turn work in every theme."""
        for spelling, action in zip((*self.actions, *ACTIONS), ACTIONS * 2, strict=True):
            if fold(spelling) == fold(word):
                return action
        return None


def read_action(text: str, theme: Theme) -> Action:
    action = theme.action(text[:100])
    if action is None:
        raise BadOption("action", f"{quoted(text)} is not an action on this lock. Type {listed(theme.actions)}.")
    return action


def read_combination(text: str, themes: Iterable[Theme]) -> Combination:
    """Reads the words of the first theme that knows them all."""
    themes = tuple(themes)
    words = [word for word in re.findall(r"[^\W_]+", one_line(text[:200])) if fold(word) not in ("then", "and")]
    theme = next((theme for theme in themes if all(map(theme.action, words))), themes[0])
    example = f"as in “{' '.join(theme.actions)}”"
    actions = [action for word in words if (action := theme.action(word))]
    if len(actions) < len(words):
        stranger = next(word for word in words if not theme.action(word))
        raise BadOption("combination", f"{quoted(stranger)} is not an action. Use {listed(theme.actions)}, {example}.")
    if len(actions) != STEPS or len(text) > 200:
        raise BadOption("combination", f"A combination is three actions, {example}. This one has {len(actions)}.")
    first, second, third = actions
    if second in (first, third):
        raise BadOption("combination", f"A combination never has the same action twice running. Vary them, {example}.")
    return first, second, third

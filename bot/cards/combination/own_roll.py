"""Asking how a player's own roll went."""

from bot.cards import ids
from bot.cards.combination.words import RESULT_NAMES
from bot.cards.parts import Button, Card, Row, Style, card
from bot.cards.text import capital, escape, lines, small
from bot.rules.combination.events import RollResult
from bot.rules.views import LockView
from bot.words import msg

_RESULT_ROWS: tuple[tuple[Style, tuple[RollResult, ...]], ...] = (
    ("success", ("critical",)),
    ("success", ("full",)),
    ("primary", ("partial",)),
    ("danger", ("failure", "fumble")),
)


def ask_result(lock: LockView, guess: str = "") -> Card:
    """`guess` is one that was typed, and is played once the lock has started."""

    def answer(result: RollResult) -> ids.Id:
        if guess:
            return ids.ResultThenGuess(lock.id, lock.revision, result, guess)
        return ids.PlayAside(lock.id, lock.revision, "start", result)

    rows = (
        Row(tuple(Button(capital(RESULT_NAMES[result]), answer(result), style) for result in results))
        for style, results in _RESULT_ROWS
    )
    return card(
        lines(
            msg("Roll to pick {lock} as your own game does. **How did it go?**", lock=escape(lock.name)),
            small(
                msg("A critical success opens it and a critical failure jams it. The rest set how hard it is to guess.")
            ),
            small(msg("The table will see your answer. Nothing is played until you give it.")),
        ),
        *rows,
    )

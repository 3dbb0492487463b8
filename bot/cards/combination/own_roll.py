"""Asking how a player's own roll went."""

from bot.cards import ids
from bot.cards.combination.words import RESULT_NAMES
from bot.cards.parts import Button, Card, Row, Style, card
from bot.cards.text import escape, lines, small
from bot.rules.combination.events import RollResult
from bot.rules.views import LockView

_RESULT_ROWS: tuple[tuple[Style, tuple[RollResult, ...]], ...] = (
    ("success", ("critical", "full")),
    ("primary", ("partial",)),
    ("danger", ("failure", "fumble")),
)


def ask_result(lock: LockView) -> Card:
    rows = (
        Row(
            tuple(
                Button(RESULT_NAMES[result].capitalize(), ids.PlayAside(lock.id, lock.revision, "start", result), style)
                for result in results
            )
        )
        for style, results in _RESULT_ROWS
    )
    return card(
        lines(
            f"Roll to pick {escape(lock.name)} as your own game does. **How did it go?**",
            small("A critical success opens it and a critical failure jams it. The rest set how hard it is to guess."),
            small("The table will see your answer. Nothing is played until you give it."),
        ),
        *rows,
    )

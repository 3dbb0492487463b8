"""The GM's private panel for one lock."""

from bot.cards import ids
from bot.cards.gms.secrets import DM_FAILED, secrets_words, traps_picture
from bot.cards.locks.card import status_of, theme_of
from bot.cards.locks.story import tell
from bot.cards.parts import BLUE, Button, Card, Part, card, row
from bot.cards.text import clip, escape, lines, small
from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.game import DialView
from bot.rules.combination.moves import can_hint, can_unjam
from bot.rules.rulebook import Rulebook
from bot.rules.taps import Control
from bot.rules.views import GmView, LockView


def panel(gm_view: GmView | LockView, book: Rulebook, *, stale: bool = False) -> Card:
    lock = gm_view.lock if isinstance(gm_view, GmView) else gm_view
    title = lines(
        f"### 🔑 {escape(lock.name)}",
        "The lock had moved on, so nothing was changed. This is how it stands now." if stale else None,
        f"Status: {status_of(lock)}",
    )
    remove = _control(lock, "Remove", "remove", enabled=not lock.removed)
    if not isinstance(gm_view, GmView):
        return card(title, "A solo lock has no GM, so nobody sees its secrets.", row(remove), colour=BLUE)
    last = escape(clip(tell(gm_view.can_undo, theme_of(lock))[-1], 120)) if gm_view.can_undo else None
    undo = _control(lock, "Undo", "undo", enabled=last is not None)
    open_ = _control(lock, "Open", "open", enabled=not lock.removed and lock.public.ending != "open")
    hinting = isinstance(lock.game, DialView) and can_hint(lock.game.dial)
    hints = "Hint rules out a wrong action; Tell gives the right one. " if hinting else ""
    return card(
        secrets_words(gm_view, book, title),
        traps_picture(gm_view),
        lines(
            DM_FAILED if gm_view.dm_failed else None,
            small(f"Last tap, by {last}") if last else None,
            small(f"{hints}Every change shows in the public log."),
        ),
        *_combination_controls(gm_view),
        row(undo, open_, remove),
        colour=BLUE,
    )


def _combination_controls(gm_view: GmView) -> list[Part | None]:
    lock, design = gm_view.lock, gm_view.spec.design
    if not isinstance(lock.game, DialView) or not isinstance(design, CombinationDesign) or lock.removed:
        return []
    dial = lock.game.dial
    if dial.version is None and not dial.ending and dial.rule.difficulty.takes_edge:
        gives = "No advantage" if dial.rule.edge == "advantage" else "Advantage"
        takes = "No disadvantage" if dial.rule.edge == "disadvantage" else "Disadvantage"
        return [row(_control(lock, gives, "advantage"), _control(lock, takes, "disadvantage"))]
    hint = can_hint(dial) and design.combination is not None
    return [
        row(
            _control(lock, "Hint", "rule-out", enabled=hint),
            _control(lock, "Tell", "tell", enabled=hint),
            _control(lock, "Unjam", "unjam", enabled=can_unjam(dial)),
        ),
    ]


def _control(lock: LockView, label: str, control: Control, *, enabled: bool = True) -> Button:
    return Button(
        label, ids.Rule(lock.id, lock.revision, control), "danger" if control == "remove" else "secondary", not enabled
    )

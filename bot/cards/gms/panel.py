"""The GM's private panel for one lock."""

from bot.cards import ids
from bot.cards.game import control_button
from bot.cards.games import card_of
from bot.cards.gms.secrets import DM_FAILED, secrets_picture, secrets_words
from bot.cards.locks.card import status_of, theme_of
from bot.cards.locks.story import tell
from bot.cards.parts import BLUE, Button, Card, card, row
from bot.cards.text import clip, escape, heading, lines, small
from bot.rules.rulebook import Rulebook
from bot.rules.status import OPENED
from bot.rules.taps import Control
from bot.rules.views import GmView, LockView
from bot.words import (
    msg,
    sentences,
)


def panel(gm_view: GmView | LockView, book: Rulebook, *, stale: bool = False) -> Card:
    lock = gm_view.lock if isinstance(gm_view, GmView) else gm_view
    title = lines(
        heading("🔑", escape(lock.name)),
        msg("The lock had moved on, so nothing was changed. This is how it stands now.") if stale else None,
        msg("Status: {status}", status=status_of(lock)),
    )
    if not isinstance(gm_view, GmView):
        remove = Button(msg("Remove"), ids.AskRule(lock.id, "remove"), "danger", lock.removed)
        fixed = lock.heist is not None and lock.heist.is_fixed
        words = msg("A solo lock has no GM, so nobody sees its secrets.")
        return card(title, words, None if fixed else row(remove), colour=BLUE)
    last = escape(clip(tell(gm_view.can_undo, theme_of(lock))[-1], 120)) if gm_view.can_undo else None
    undo = control_button(lock, msg("Undo"), "undo", enabled=last is not None)
    may_open = not lock.removed and lock.public.ending not in OPENED
    open_ = control_button(lock, msg("Open", context="a lock, by the GM's word"), "open", enabled=may_open)
    game_card = card_of(lock.game)
    notes = (
        game_card.controls_note(lock.game),
        msg("Relock shuts it again, on a new card."),
        None if lock.removed else gm_view.rules_stay,
        msg("Every change shows in the public log."),
    )
    return card(
        secrets_words(gm_view, book, title),
        secrets_picture(gm_view),
        lines(
            DM_FAILED if gm_view.dm_failed else None,
            small(msg("Last tap: {entry}", entry=last)) if last else None,
            small(sentences(*notes)),
        ),
        None if lock.removed else game_card.controls(lock, lock.game, gm_view.spec.design),
        row(undo, open_, control_button(lock, msg("Remove"), "remove", enabled=not lock.removed)),
        row(
            Button(msg("Edit"), ids.EditLock(lock.id)),
            Button(msg("Relock"), ids.AskRule(lock.id, "relock"), disabled=lock.removed),
        ),
        colour=BLUE,
    )


def confirm_control(lock: LockView, control: Control) -> Card:
    name = escape(lock.name)
    if control == "relock":
        label = msg("Yes, relock")
        words = msg(
            "Relock {lock}? It starts afresh on a new card, with the same secret. "
            "Its noise and its log are kept, and Undo can't take this back.",
            lock=name,
        )
    else:
        label, words = (
            msg("Yes, remove"),
            msg("Remove {lock}? That ends it for everyone, and can't be undone.", lock=name),
        )
        words = sentences(words, msg("In this heist it counts as failed.") if lock.running_heist else None)
    yes = Button(label, ids.Rule(lock.id, lock.revision, control), "danger")
    return card(words, row(yes, Button(msg("Cancel"), ids.EditLock(lock.id, "back"))), colour=BLUE)

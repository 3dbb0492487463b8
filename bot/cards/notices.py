"""Short private replies: refusals, questions and confirmations."""

from bot.cards import ids
from bot.cards.parts import Button, Card, Field, Form, card, row
from bot.cards.text import clip, escape, length, lines, mention
from bot.cards.tumbler.card import pick_menu
from bot.rules.refusals import BadFile, NeedsNumber, Refusal, Taken
from bot.rules.taps import Move
from bot.rules.thief import Kit
from bot.rules.tumbler.game import BoardView
from bot.rules.views import LockView

_MOST_TEXT = 3_400
_NUMBER_FIELDS = {
    "modifier": Field(
        "modifier", "Thieves' tools bonus", "Dex + proficiency, not a roll", example="such as +5", required=True
    ),
    "level": Field("level", "Thief level", "Your thief's class level in B/X", example="such as 3", required=True),
}


def notice(plain: str) -> Card:
    return card(escape(clip(plain, _MOST_TEXT // 2)))


def refused(refusal: Refusal) -> Card:
    if not isinstance(refusal, BadFile):
        return notice(str(refusal))
    shown: list[str] = []
    for problem in refusal.problems:
        if length(lines(*shown, line := f"- {escape(clip(problem, 600))}")) > _MOST_TEXT:
            break
        shown.append(line)
    more = len(refusal.problems) - len(shown)
    return card(
        lines(
            "Nothing was started or added. Please mend this and try again:",
            *shown,
            f"…and {more} more." if more else None,
        )
    )


def refused_at(lock: LockView, refusal: Refusal, kit: Kit | None) -> Card:
    """With the buttons that get the player out of it."""
    if isinstance(refusal, Taken):
        if refusal.picker:
            return card(f"This lock is for {mention(refusal.by)} alone.")
        words = (
            f"{mention(refusal.by)} is picking this lock, so your tap was not played. Take over to carry on from here."
        )
        return card(words, row(Button("Take over", ids.TakeOver(lock.id), "primary")))
    menu = (
        pick_menu(kit, ids.PlayAside(lock.id, lock.revision, "pick"))
        if kit and isinstance(lock.game, BoardView)
        else None
    )
    return card(escape(str(refusal)), menu, row(Button("Thief", ids.Sheets()), _give_up(lock)))


def number_form(lock: LockView, move: Move, needs: NeedsNumber) -> Form:
    form = ids.NumberForm(lock.id, lock.revision, move.kind, move.detail)
    return Form(form, "One number, and you're in", (_NUMBER_FIELDS[needs.number],))


def stopped(lock: LockView) -> Card:
    return card("Nobody holds the lock now. It stays just as it is, for whoever carries on.", row(_give_up(lock)))


def confirm_give_up(lock: LockView) -> Card:
    yes = Button("Yes, give up", ids.PlayAside(lock.id, lock.revision, "giveup"), "danger")
    return card(
        f"Give up on {escape(lock.name)}? That ends it for good, for everyone.",
        row(yes, Button("Cancel", ids.Cancel())),
    )


def _give_up(lock: LockView) -> Button:
    return Button("Give up", ids.AskGiveUp(lock.id), "danger")

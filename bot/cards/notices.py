"""Short private replies: refusals, questions and confirmations."""

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.locks import starting
from bot.cards.locks.card import show_again
from bot.cards.locks.more import give_up_button, take_over_button
from bot.cards.parts import Button, Card, Field, Form, card, row
from bot.cards.text import clip, escape, escape_sentence, length, lines, named
from bot.cards.thieves.picks import pick_menu
from bot.cards.thieves.sheet import LABELS
from bot.rules.games import game_of
from bot.rules.refusals import BadFile, BetterThief, NeedsNumber, NeedsSkill, Refusal, Taken
from bot.rules.taps import Move
from bot.rules.thief import Kit
from bot.rules.tumbler.heist_moves import IMPROVISE_NOISE
from bot.rules.views import LockView

_MOST_TEXT = 3_400
_NUMBER_FIELDS = {
    "modifier": Field(
        "modifier", LABELS["modifier"], "Dex + proficiency, not a roll", example="such as +5", required=True
    ),
    "level": Field("level", LABELS["level"], "Your thief's class level in B/X", example="such as 3", required=True),
}


def notice(plain: str) -> Card:
    return card(escape_sentence(clip(plain, _MOST_TEXT // 2)))


def refused(refusal: Refusal) -> Card:
    if not isinstance(refusal, BadFile):
        return notice(str(refusal))
    shown: list[str] = []
    for problem in refusal.problems:
        if length(lines(*shown, line := f"- {escape_sentence(clip(problem, 600))}")) > _MOST_TEXT:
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
    if isinstance(refusal, BetterThief):
        return starting.better_thief(lock, refusal)
    if question := card_of(lock.game).question(lock, refusal):
        return question
    if isinstance(refusal, Taken):
        who = named(refusal.by, lock.player_name)
        if refusal.picker:
            return card(f"{escape(lock.name)} is for {who} alone.")
        words = f"{who} is picking {escape(lock.name)}, so that was not played. Take over to carry on from here."
        return card(words, row(take_over_button(lock)))
    if kit and not kit.stocked and lock.running_heist and game_of(lock.game).uses_picks:
        improvise = Button("Improvise", ids.PlayAside(lock.id, lock.revision, "improvise"), "primary")
        words = f"You are out of picks. You can improvise a standard one, for {IMPROVISE_NOISE} noise."
        return card(words, row(improvise, Button("Thief", ids.Sheets()), give_up_button(lock)))
    menu = pick_menu(kit, ids.PlayAnyTime(lock.id, "pick")) if kit and game_of(lock.game).uses_picks else None
    return card(escape_sentence(str(refusal)), menu, row(Button("Thief", ids.Sheets()), give_up_button(lock)))


def number_form(lock: LockView, move: Move, needs: NeedsNumber | NeedsSkill) -> Form:
    return Form(
        ids.NumberForm(lock.id, lock.revision, move.kind, move.detail),
        f"One number for {lock.name}",
        (number_field(needs),),
    )


def number_field(needs: NeedsNumber | NeedsSkill) -> Field:
    if isinstance(needs, NeedsNumber):
        return _NUMBER_FIELDS[needs.number]
    hint = "What you add to the d20, not a roll. Your sheet keeps it."
    return Field("skill", f"{clip(needs.skill, 38)} bonus", hint, example="such as +3", required=True)


def stopped(lock: LockView) -> Card:
    words = f"Nobody holds {escape(lock.name)} now. It stays just as it is, for whoever carries on."
    return card(words, row(*show_again(lock).buttons, give_up_button(lock)))


def started(lock: LockView) -> Card:
    return card(f"You have started {escape(lock.name)}. Carry on from its card.", show_again(lock))


def took_over(lock: LockView) -> Card:
    return card(f"{escape(lock.name)} is yours now. Carry on from its card.", show_again(lock))


def passed_over_newer(lock: LockView) -> str:
    return f"That went to {escape(lock.name)}, which you held. To play a newer lock, choose it in the `lock` option."


def confirm_give_up(lock: LockView) -> Card:
    yes = Button("Yes, give up", ids.PlayAside(lock.id, lock.revision, "giveup"), "danger")
    return card(
        f"Give up on {escape(lock.name)}? That ends it for good, for everyone.",
        row(yes, Button("Cancel", ids.Cancel())),
    )

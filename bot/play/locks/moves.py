"""A player's tap or command on a lock."""

from functools import partial

from msgspec.structs import replace

from bot.play import limits
from bot.play.heists.views import crew_has_key
from bot.play.locks.best_thief import better_thief
from bot.play.locks.finding import Tapped, Which, find, is_stale, passes_over_newer
from bot.play.locks.recording import record
from bot.play.locks.views import view
from bot.play.request import Outcome, Request
from bot.play.thieves import sheets
from bot.play.thieves.given import playing
from bot.rules import events
from bot.rules.games import game_of
from bot.rules.lock import Lock, with_ending
from bot.rules.refusals import BadOption, CannotPlay, NeedsNumber, NeedsResult, NeedsSkill, Refusal, Taken
from bot.rules.sheets import with_bonuses
from bot.rules.taps import Move
from bot.rules.thief import Thief
from bot.rules.tumbler.heist_moves import IMPROVISE_NOISE
from bot.rules.typed import Options, quoted
from bot.store import heists

_HANDS = ("stop", "takeover", "giveup")


def play(request: Request, which: Which, move: Move) -> Outcome:
    lock = find(request, which)
    if not passes_over_newer(request, which, lock):
        return _play(request, lock, which, move)
    try:
        return replace(_play(request, lock, which, move), passed_over_newer=True)
    except Refusal as refusal:
        held = f"You hold {quoted(lock.spec.name)}, so that was tried there; the lock option chooses another."
        raise Refusal(f"{held} {refusal}") from None


def _play(request: Request, lock: Lock, which: Which, move: Move) -> Outcome:
    if is_stale(lock, which):
        taken = _taken(request, lock, move) if lock.in_play else None
        return Outcome(view(request, lock), stale=True, refusal=taken)
    if not lock.in_play:
        raise Refusal(
            "That lock has been removed." if lock.removed else "That lock has ended: there is nothing to play."
        )
    heist = heists.load(request.db, lock.heist)
    # The key may have been found, or lost to Undo, since the card was painted.
    if move.kind not in _HANDS and crew_has_key(request, lock, heist) != (move.kind == "key"):
        if isinstance(which, Tapped):
            return Outcome(view(request, lock), stale=True)
        raise Refusal("The crew has this lock's key. Tap Use key on its card.")
    if taken := _taken(request, lock, move):
        return Outcome(view(request, lock), refusal=taken)
    if lock.revision >= limits.TAPS_A_LOCK and move.kind != "giveup":
        refusal = CannotPlay(f"This lock has had {limits.TAPS_A_LOCK:,} taps, which is all that a log holds.")
        return Outcome(view(request, lock), refusal=refusal)
    game, thief = game_of(lock.game), playing(request, lock, request.user, heist)
    if move.kind == "key":
        opened = replace(lock, game=with_ending(lock.game, "open"), holder=request.user)
        return record(request, lock, opened, [events.UsedKey(), events.Ended("open")], thief)
    if move.kind in _HANDS:
        if not game.is_lock:
            raise Refusal("Nobody holds a check or gives it up. Anyone may tap Roll on its card.")
        return _change_hands(request, lock, move, thief)
    if move.kind in ("rush", "improvise") and not (heist and heist.stage == "running"):
        if isinstance(which, Tapped):
            return Outcome(view(request, lock), stale=True)
        raise Refusal("That can be done only in a heist.")
    if heist and move.kind == "improvise" and heist.would_be_caught(IMPROVISE_NOISE, lock.assists.watch):
        loud = CannotPlay("Improvising a pick would be sure to sound the alarm. Find another way, or a lookout.")
        return Outcome(view(request, lock), refusal=loud)
    try:
        if move.compares and move.kind == "start" and (better := better_thief(request, lock, thief, heist)):
            return Outcome(view(request, lock), refusal=better)
        played = with_bonuses(
            thief, partial(game.play, lock.spec.design, lock.game, move, book=request.book, dice=request.dice)
        )
    except (CannotPlay, NeedsNumber, NeedsResult, NeedsSkill) as refusal:
        return Outcome(view(request, lock), refusal=refusal, kit=thief.kit)
    kit = played.kit
    if thief.id or thief.heist or kit != thief.kit:
        thief = replace(thief, id=sheets.keep(request, replace(thief, kit=kit)).id)
    holder = lock.holder if any(isinstance(event, events.TurnedAway) for event in played.events) else request.user
    return record(
        request, lock, replace(lock, game=played.lock, holder=holder), played.events, thief, kit, loaded=heist
    )


def play_with_number(request: Request, which: Which, move: Move, options: Options) -> Outcome:
    """The one-field form of Start or Roll. The number stays on the sheet even if the lock turns the thief away."""
    for option, text in options.items():
        if not text.strip():
            raise BadOption(option, "That was left empty. Type a whole number, such as 3.")
    if "skill" not in options:
        # The number may earn a rank, which shows on the tumbler locks that they hold.
        held = sheets.set_sheet(request, options)[1].others
        outcome = play(request, which, move)
        return replace(outcome, others=tuple({each.id: each for each in held + outcome.others}.values()))
    outcome = play(request, which, move)
    if not isinstance(outcome.refusal, NeedsSkill):
        return outcome
    sheets.set_skill(request, outcome.refusal.skill, options["skill"])
    return play(request, which, move)


def _taken(request: Request, lock: Lock, move: Move) -> Taken | None:
    if lock.revision >= limits.TAPS_A_LOCK:
        return None  # Nobody can take it over now, so anyone may give it up.
    if lock.picker and lock.picker != request.user:
        return Taken(lock.picker, picker=True)
    if lock.holder and lock.holder != request.user and move.kind not in ("takeover", "key"):
        return Taken(lock.holder, picker=False)
    return None


def _change_hands(request: Request, lock: Lock, move: Move, thief: Thief) -> Outcome:
    if move.kind == "giveup":
        after = replace(lock, game=with_ending(lock.game, "abandoned"), holder=request.user)
        return record(request, lock, after, [events.Ended("abandoned")], thief)
    holder = request.user if move.kind == "takeover" else None
    if holder == lock.holder:
        return Outcome(view(request, lock))
    happened = [events.TookOver() if holder else events.Stopped()]
    return record(request, lock, replace(lock, holder=holder), happened, thief)

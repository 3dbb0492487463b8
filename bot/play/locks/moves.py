"""A player's tap or command on a lock."""

from msgspec.structs import replace

from bot.play import limits
from bot.play.locks.finding import Which, find, is_stale
from bot.play.locks.recording import record
from bot.play.locks.showing import view
from bot.play.request import Outcome, Request
from bot.play.thieves import sheets
from bot.rules import events
from bot.rules.combination import moves as combination
from bot.rules.combination.dial import CombinationLock
from bot.rules.combination.start import start, take_offer
from bot.rules.combination.theme import read_action
from bot.rules.events import Event
from bot.rules.lock import GameState, Lock, with_ending
from bot.rules.refusals import BadOption, CannotPlay, NeedsNumber, Refusal, Taken
from bot.rules.taps import Move
from bot.rules.thief import GRADES, Kit, Thief
from bot.rules.tumbler import moves as tumbler
from bot.rules.tumbler.board import TumblerLock
from bot.rules.tumbler.turn import Played
from bot.rules.typed import Options, read_choice, whole_number
from bot.rules.views import combination_design


def play(request: Request, which: Which, move: Move) -> Outcome:
    lock = find(request, which)
    if is_stale(lock, which):
        taken = _taken(request, lock, move) if lock.in_play else None
        return Outcome(view(request, lock), stale=True, refusal=taken)
    if not lock.in_play:
        raise Refusal(
            "That lock has been removed." if lock.removed else "That lock has ended: there is nothing to play."
        )
    if taken := _taken(request, lock, move):
        return Outcome(view(request, lock), refusal=taken)
    if lock.revision >= limits.TAPS_A_LOCK and move.kind not in ("giveup", "takeover"):
        refusal = CannotPlay(f"This lock has had {limits.TAPS_A_LOCK:,} taps, which is all that a log holds.")
        return Outcome(view(request, lock), refusal=refusal)
    if move.kind in ("stop", "takeover", "giveup"):
        return _change_hands(request, lock, move)

    thief = sheets.active(request)
    try:
        game, kit, happened = _apply(request, lock, thief, move)
    except (CannotPlay, NeedsNumber) as refusal:
        return Outcome(view(request, lock), refusal=refusal, kit=thief.kit)
    if thief.id or kit != thief.kit:
        thief = replace(thief, id=sheets.keep(request, replace(thief, kit=kit)).id)
    return record(request, lock, replace(lock, game=game, holder=request.user), happened, thief, kit)


def play_with_number(request: Request, which: Which, move: Move, options: Options) -> Outcome:
    """Start's one-field form. The number stays on the sheet even if the lock then turns the thief away."""
    for option, text in options.items():
        if not text.strip():
            raise BadOption(option, f"The {option} is empty. Type a whole number, such as 3.")
    sheets.set_sheet(request, options)
    return play(request, which, move)


def _taken(request: Request, lock: Lock, move: Move) -> Taken | None:
    if lock.picker and lock.picker != request.user:
        return Taken(lock.picker, picker=True)
    if lock.holder and lock.holder != request.user and move.kind != "takeover":
        return Taken(lock.holder, picker=False)
    return None


def _change_hands(request: Request, lock: Lock, move: Move) -> Outcome:
    if move.kind == "giveup":
        after = replace(lock, game=with_ending(lock.game, "abandoned"), holder=request.user)
        return record(request, lock, after, [events.Ended("abandoned")], sheets.active(request))
    holder = request.user if move.kind == "takeover" else None
    if holder == lock.holder:
        return Outcome(view(request, lock))
    happened = [events.TookOver() if holder else events.Stopped()]
    return record(request, lock, replace(lock, holder=holder), happened, sheets.active(request))


def _apply(request: Request, lock: Lock, thief: Thief, move: Move) -> tuple[GameState, Kit, list[Event]]:
    if isinstance(lock.game, TumblerLock):
        played = _apply_tumbler(request, lock.game, thief, move)
        return played.lock, played.kit, played.events
    game, happened = _apply_combination(request, lock, lock.game, thief, move)
    return game, thief.kit, happened


def _apply_combination(
    request: Request, lock: Lock, game: CombinationLock, thief: Thief, move: Move
) -> combination.DialChange:
    match move.kind:
        case "start":
            return start(game, thief.sheet, request.book, request.dice)
        case "version" | "d100":
            return take_offer(game, d100=move.kind == "d100", dice=request.dice)
        case "guess":
            theme = combination_design(lock).theme
            action = read_action(move.detail, theme)
            started: list[Event] = []
            if not game.public.version and not game.public.offer:
                game, started = start(game, thief.sheet, request.book, request.dice)
                dial = game.public
                if not dial.version or dial.told or dial.wrong:
                    return game, started  # There is something to see first, so the guess is not spent.
            game, happened = combination.guess(game, action, theme, request.dice)
            return game, started + happened
    raise Refusal("That is not a move on a combination lock.")


def _apply_tumbler(request: Request, game: TumblerLock, thief: Thief, move: Move) -> Played:
    kit, number = thief.kit, whole_number(move.detail)
    skill = request.book.skill(thief.sheet, kit.in_hand, game.public.difficulty)
    match move.kind:
        case "roll":
            if move.detail and number is None:
                raise Refusal(f"This lock has no such tumbler. Choose one from 1 to {game.public.difficulty}.")
            return tumbler.play_due(game, kit, skill, request.dice, number)
        case "direction" if number:
            return tumbler.choose_direction(game, kit, skill, request.dice, number)
        case "auto":
            return tumbler.auto(game, kit, skill, request.dice)
        case "aim" if number:
            return tumbler.aim(game, kit, number)
        case "pick" if grade := read_choice({"pick": move.detail}, "pick", GRADES):
            return tumbler.change_pick(game, kit, grade)
    raise Refusal("That is not a move on a tumbler lock.")

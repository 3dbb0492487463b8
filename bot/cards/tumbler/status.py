"""How a tumbler lock stands, in words: on its card, and under More."""

from bot.cards.text import counted, dotted, lines, small
from bot.cards.thieves.picks import wear_words
from bot.cards.tumbler.text_map import map_key, tumblers_words
from bot.cards.tumbler.words import EFFECT_WORDS
from bot.rules.thief import Kit, Skill
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.game import BoardView
from bot.rules.tumbler.heist_moves import IMPROVISE_NOISE, can_improvise, can_rush
from bot.rules.tumbler.turn import DIE, RUSH_BONUS, RUSH_NOISE, rushed, target
from bot.rules.views import LockView

_LESSON = "Set every tumbler by rolling low on a d12, before your picks snap."
_A_MISS = {"explosive": "A miss blows it up", "acid": "A miss fuses it"}
_RUSH = (
    f"Rush plays the turn with a target {RUSH_BONUS} higher, to at most {DIE - 1}, and no wear on the pick; "
    f"but a miss makes {RUSH_NOISE} noise."
)
_TIMES = {2: " twice", 3: " 3 times"}


def is_untouched(lock: LockView, board: Board) -> bool:
    return not board.turns and not lock.holder


def rushes(lock: LockView, game: BoardView) -> bool:
    return lock.running_heist is not None and can_rush(game.board, game.skill.bonus if game.skill else 0)


def improvises(lock: LockView, game: BoardView) -> bool:
    return lock.running_heist is not None and game.thief is not None and can_improvise(game.board, game.thief.kit)


def standing(lock: LockView, game: BoardView) -> str:
    board = game.board
    if board.ending:
        return ""
    turns = f"{counted(board.rule.turns - board.turns, 'turn')} left" if board.rule.turns else None
    if is_untouched(lock, board):
        return lines(_LESSON, small(dotted(f"{counted(board.difficulty, 'tumbler')} to set", turns)))
    if improvises(lock, game):
        return lines(
            f"🪡 Improvise a pick, for {IMPROVISE_NOISE} noise", small(dotted(f"{len(board.unset)} to go", turns))
        )
    if board.trap:
        return lines(_due(board, game.skill), small(dotted(_A_MISS.get(board.rule.effect, "A miss springs it"), turns)))
    loose = board.numbers(board.loose)
    falling = None if not loose else f"#{loose[0]} may fall" if len(loose) == 1 else "some may fall"
    aside = dotted(falling, turns) or _aside(lock, game)
    return lines(_due(board, game.skill), small(dotted(f"{len(board.unset)} to go", aside)))


def _aside(lock: LockView, game: BoardView) -> str | None:
    """For when nothing more pressing needs the room."""
    if game.board.rerolls:
        return counted(game.board.rerolls, "reroll")
    if game.skill and rushes(lock, game) and (usual := target(game.board.difficulty, game.skill.bonus)) >= 1:
        return f"Rush: {rushed(usual)}, but misses are heard"
    return None


def prospects(game: BoardView) -> str | None:
    board = game.board
    if board.ending:
        return counted(board.turns, "turn") if board.turns else None
    if not game.thief or not game.skill:
        return _bonus_needed(board, 0) or ("needs a fine pick" if board.rule.needs_fine else None)
    kit = game.thief.kit
    if trouble := pick_trouble(board, kit):
        return trouble
    wear, spares = kit.picks(kit.in_hand).wear, _usable(board, kit) - 1
    pick = "pick may snap" if wear + 1 >= game.skill.safe_uses else "worn pick" if wear else "fresh pick"
    return f"{'steady pick' if board.steadied else pick}, {spares or 'no'} spare"


def pick_trouble(board: Board, kit: Kit) -> str | None:
    """What keeps this thief from playing, which the Thief button mends."""
    if not _usable(board, kit):
        return "no fine pick: tap Thief" if board.rule.needs_fine else "out of picks: tap Thief"
    if not kit.picks(kit.in_hand).count or (board.rule.needs_fine and kit.in_hand != "fine"):
        return "change picks: tap Thief"
    return None


def details(lock: LockView, board: Board, kit: Kit, skill: Skill) -> str:
    tumblers, picks = counted(board.difficulty, "tumbler"), kit.picks(kit.in_hand)
    limit = f" of {board.rule.turns}" if board.rule.turns else ""
    wear = (
        f"The {kit.in_hand} pick in hand is {wear_words(picks, skill)}. "
        f"A worn-out pick snaps on 1 in {skill.break_die} each turn."
    )
    return lines(
        f"🎯 Target {target(board.difficulty, skill.bonus)} = {DIE} − {tumblers} + {skill.bonus} bonus",
        f"🔒 {tumblers_words(board)}",
        f"🗝️ {wear}" if picks.count and not board.ending else None,
        f"⏳ Turns used: {board.turns}{limit}",
        f"🤝 Picks don't wear here. Misses still to roll again: {board.rerolls}." if board.steadied else None,
        small(rule_words(board)),
        small(_RUSH) if lock.running_heist else None,
        None if lock.settings.pictures else small(map_key(board)),
    )


def rule_words(board: Board) -> str:
    rule = board.rule
    sentences = (
        "Roll the target or less on a d12 to set a tumbler. A 1 sets it loose, and it may fall.",
        "A 12 may find a trap." if rule.random_traps else None,
        f"A sprung trap {EFFECT_WORDS[rule.effect]}.",
        "A damaged tumbler takes two good rolls." if board.as_shown.damaged else None,
        None if rule.movement == "manual" else "Dice steer the pick, and each cube that it moves is a turn.",
        "Only a fine pick fits." if rule.needs_fine else None,
        "Auto plays on until something happens.",
    )
    return " ".join(filter(None, sentences))


def _usable(board: Board, kit: Kit) -> int:
    return kit.fine.count if board.rule.needs_fine else sum(kit.picks(grade).count for grade in kit.stocked)


def _bonus_needed(board: Board, bonus: int) -> str | None:
    return f"needs a +{1 - target(board.difficulty, 0)} bonus" if target(board.difficulty, bonus) < 1 else None


def _due(board: Board, skill: Skill | None) -> str:
    """With nobody holding the lock there is no target, since that depends on the thief."""
    here = board.cubes[board.pick].tumbler
    if skill and (needed := _bonus_needed(board, skill.bonus)):
        return f"🎯 Too hard: it {needed}"
    if board.due in ("choose", "move"):
        return "🧭 Choose a way for the pick" if board.pair else "🧭 Move the pick on"
    if skill is None:
        return "⚠️ A trap waits to be disarmed" if board.trap else f"🎯 Tumbler {here} is next"
    highest = min(DIE, target(board.difficulty, skill.bonus))
    if board.trap:
        return f"⚠️ Disarm on {highest} or less{_TIMES.get(board.trap.steps_left, '')}"
    if board.rule.random_traps and board.pick not in board.clear:
        highest = min(highest, DIE - 1)  # A 12 sets nothing there.
    return f"🎯 Roll {highest} or less{_TIMES[2] * (board.pick in board.damaged - board.half_set)} for #{here}"

"""The middle of a tumbler lock's card, and the buttons and menus that play it."""

from bot.cards import ids
from bot.cards.locks.story import ARROWS, place_name
from bot.cards.parts import Button, Menu, Picture, Row
from bot.cards.text import counted, dotted, lines, small
from bot.cards.tumbler.scene import draw_lock
from bot.cards.tumbler.text_map import alt_text, text_map, tumblers_words
from bot.cards.tumbler.words import EFFECT_WORDS
from bot.rules.thief import Kit, Skill
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.game import BoardView
from bot.rules.tumbler.maps import exits
from bot.rules.tumbler.turn import DIE, target
from bot.rules.views import LockView


def map_part(lock: LockView, board: Board) -> Picture | str:
    return Picture(draw_lock(board), alt_text(board), text_map(board)) if lock.settings.pictures else text_map(board)


def standing(lock: LockView, game: BoardView) -> str:
    """The same lines in every state of play, each short enough for a phone, so that the card keeps its height."""
    board = game.board
    turns = f"{board.turns} of {board.rule.turns} turns used" if board.rule.turns else counted(board.turns, "turn")
    count = dotted(f"⏳ {turns}", f"🔊 Noise {lock.noise}" if lock.noise and not lock.on_heist_meter else None)
    if board.ending:
        return lines(tumblers_words(board), count)
    if game.thief and game.skill:
        picks = _picks(game.thief.kit, game.skill, board.rule.needs_fine)
    else:
        picks = "Needs a fine pick" if board.rule.needs_fine else "No sheet? You get 3 picks"
    return lines(
        _due(board, game.skill),
        small(_arithmetic(board, game.skill)),
        small(tumblers_words(board)),
        f"🗝️ {picks}",
        count,
    )


def rule_words(board: Board) -> str:
    rule = board.rule
    sentences = (
        "Set them all with low d12s. A 1 is loose, and may fall.",
        "A 12 may find a trap." if rule.random_traps else None,
        None if rule.effect == "standard" else f"A sprung trap {EFFECT_WORDS[rule.effect]}.",
        None if rule.movement == "manual" else "Dice steer the pick.",
        "Only a fine pick fits." if rule.needs_fine else None,
    )
    return " ".join(filter(None, sentences))


def pick_menu(kit: Kit, menu: ids.Id) -> Menu | None:
    """Only where there is something to choose."""
    if kit.stocked in ((), (kit.in_hand,)):
        return None
    options: dict[str, str] = {
        grade: f"{grade.capitalize()} pick: {kit.picks(grade).count} left, worn {kit.picks(grade).wear}"
        for grade in kit.stocked
    }
    return Menu(menu, "Choose a pick", options, kit.in_hand)


def menus(lock: LockView, game: BoardView) -> list[Menu | None]:
    board = game.board
    found = [pick_menu(game.thief.kit, ids.Play(lock.id, lock.revision, "pick")) if game.thief else None]
    if board.rule.movement == "manual" and board.difficulty > 1:
        numbers = board.numbers(board.unset or frozenset({board.pick}))
        options = {str(number): f"Tumbler {number}" for number in numbers}
        aim = ids.Play(lock.id, lock.revision, "aim")
        found.append(Menu(aim, "Choose another tumbler", options, disabled=bool(board.trap) or len(options) == 1))
    return found


def play_row(lock: LockView, game: BoardView) -> Row:
    board = game.board
    if board.due != "choose":
        roll = ids.Play(lock.id, lock.revision, "roll")
        return Row((Button(board.due.capitalize(), roll, "danger" if board.trap else "primary"),))
    names = {way: place_name(board.cubes[cube].tumbler) for way, cube in exits(board.cubes)[board.pick].items()}
    return Row(
        tuple(
            Button(
                f"{ARROWS[direction]} {names[direction].removeprefix('a ').capitalize()}",
                ids.Play(lock.id, lock.revision, "direction", str(direction)),
                "primary",
            )
            for direction in board.pair or ()
        )
    )


def _picks(kit: Kit, skill: Skill, needs_fine: bool) -> str:
    usable = [grade for grade in kit.stocked if grade == "fine" or not needs_fine]
    if not usable:
        return f"Out of {'fine ' * needs_fine}picks: tap Thief"
    if kit.in_hand not in usable:
        return "Choose another pick"
    picks, spares = kit.picks(kit.in_hand), sum(kit.picks(grade).count for grade in usable) - 1
    name = "Pick" if kit.in_hand == "standard" else kit.in_hand.capitalize()
    wear = "may snap" if picks.wear + 1 >= skill.safe_uses else "worn"
    return dotted(f"{name} {wear} {picks.wear}/{skill.safe_uses}", counted(spares, "spare"))


def _due(board: Board, skill: Skill | None) -> str:
    here = board.cubes[board.pick].tumbler
    needed = target(board.difficulty, skill.bonus if skill else 0)
    if needed < 1:
        return f"🎯 Needs a bonus of +{1 - target(board.difficulty, 0)} or more"
    if board.trap:
        return f"⚠️ Level {board.trap.level} trap: {needed} or less{_times(board.trap.steps_left)}"
    if board.due == "roll":
        return f"🎯 Tumbler {here} needs {needed} or less{_times(1 + (board.pick in board.damaged - board.half_set))}"
    return f"🧭 {'Choose a way' if board.due == 'choose' else 'Move on'} from {place_name(here)}"


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def _arithmetic(board: Board, skill: Skill | None) -> str:
    start = f"{DIE} − {counted(board.difficulty, 'tumbler')}"
    if skill is None:
        return f"Target {target(board.difficulty, 0)} = {start}, + your bonus"
    return f"Target {target(board.difficulty, skill.bonus)} = {start} + {skill.bonus} bonus"

"""The middle of a tumbler lock's card, and the buttons and menus that play it."""

from bot.cards import ids
from bot.cards.parts import Button, Menu, Picture, Row
from bot.cards.picture.scene import draw_lock
from bot.cards.story import ARROWS, place_name
from bot.cards.text import counted, dotted, lines, small
from bot.cards.text_map import alt_text, text_map, tumblers_words, ways_words
from bot.cards.tumbler_words import EFFECTS
from bot.rules.thief import Kit, Skill
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.maps import exits
from bot.rules.tumbler.turn import DIE, target
from bot.rules.views import BoardView, LockView


def map_part(lock: LockView, board: Board) -> Picture | str:
    return Picture(draw_lock(board), alt_text(board), text_map(board)) if lock.settings.pictures else text_map(board)


def standing(game: BoardView) -> str:
    board = game.board
    turns = f"{board.turns} of {board.rule.turns} turns used" if board.rule.turns else counted(board.turns, "turn")
    if board.ending:
        return dotted(tumblers_words(board), turns)
    picks = picks_words(game.thief.kit, game.skill) if game.thief and game.skill else None
    needs = "Needs a fine pick" if board.rule.needs_fine else None
    return lines(
        f"🎯 {_due(board, game.skill)}",
        dotted(tumblers_words(board), f"⏳ {turns}" if board.rule.turns else None),
        f"🗝️ {picks or needs or 'You bring your own picks, or get three'}",
        small(dotted(_arithmetic(board, game.skill), None if board.rule.turns else turns, needs if picks else None)),
        small(_rule(board)),
    )


def picks_words(kit: Kit, skill: Skill) -> str:
    picks = kit.picks(kit.in_hand)
    spares = sum(kit.picks(grade).count for grade in kit.stocked) - 1
    if not picks.count:
        return f"No {kit.in_hand} picks left: choose another" if kit.stocked else "Out of picks: restock under Thief"
    name = "Pick" if kit.in_hand == "standard" else f"{kit.in_hand.capitalize()} pick"
    risky = picks.wear + 1 >= skill.safe_uses
    wear = f"worn {picks.wear}/{skill.safe_uses}" + (f", snaps on 1 in {skill.break_die}" if risky else "")
    return dotted(f"{name} {wear}", counted(spares, "spare"))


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


def _due(board: Board, skill: Skill | None) -> str:
    here = board.cubes[board.pick].tumbler
    needed = target(board.difficulty, skill.bonus if skill else 0)
    roll = f"{needed} or less" if needed >= 1 else f"a bonus of +{1 - target(board.difficulty, 0)} or more"
    if board.trap:
        steps = f", {board.trap.steps_left} more times" if board.trap.steps_left > 1 else ""
        return f"Level {board.trap.level} trap on {place_name(here)}: disarming needs {roll}{steps}"
    if board.due == "roll":
        twice = ", twice" if board.pick in board.damaged - board.half_set else ""
        return f"Tumbler {here} needs {roll}{' on a d12' if needed >= 1 else ''}{twice}"
    if board.due == "choose":
        return f"Choose a way from {place_name(here)}"
    return f"Move on from {place_name(here)}: {ways_words(board)}"


def _arithmetic(board: Board, skill: Skill | None) -> str:
    sum_ = f"{DIE} − {counted(board.difficulty, 'tumbler')}"
    if skill is None:
        return f"Target {target(board.difficulty, 0)} = {sum_}, plus your bonus"
    return f"Target {target(board.difficulty, skill.bonus)} = {sum_} + {skill.bonus} ({skill.rank})"


def _rule(board: Board) -> str:
    if board.trap:
        return f"Roll over the target and the trap springs: it {EFFECTS[board.rule.effect]}."
    if board.due != "roll":
        dice = "A d4 steers the pick" if board.rule.movement == "d4" else "Two d4 offer two ways"
        return f"Set every tumbler to open it. {dice}; each cube is a turn and wears the pick."
    twelve = "; a 12 may find a trap" if board.rule.random_traps and board.pick not in board.clear else ""
    return f"Set every tumbler to open it. A 1 sets one loose, so it may fall{twelve}."

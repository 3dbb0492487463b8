"""What a sprung trap does. A new effect is a name in `Effect` and a function in `EFFECTS`."""

from collections.abc import Callable

from msgspec import structs

from bot.rules.dice import Dice
from bot.rules.events import BaseEvent, Harmed, Noise
from bot.rules.tumbler import events
from bot.rules.tumbler.board import Board, Effect
from bot.rules.tumbler.maps import exits

HARM_DIE = 6

Sprung = tuple[Board, list[BaseEvent]]
Spring = Callable[[Board, int, Dice], Sprung]
"""Takes the board and the trap's level."""


def _damage(board: Board, level: int, dice: Dice) -> Sprung:
    around = frozenset(cube for cube in exits(board.cubes)[board.pick].values() if board.cubes[cube].tumbler)
    return structs.replace(board, damaged=board.damaged | around), [events.Damaged(board.numbers(around))]


def _lose_turn(board: Board, level: int, dice: Dice) -> Sprung:
    return structs.replace(board, turns=board.turns + 1), [events.TurnLost()]


def _noise(board: Board, level: int, dice: Dice) -> Sprung:
    return board, [Noise(level, "trap")]


def _harm(board: Board, level: int, dice: Dice) -> Sprung:
    return board, [Harmed(HARM_DIE, tuple(dice(HARM_DIE) for _ in range(level)))]


def _table(*thirds: Spring) -> Spring:
    def spring(board: Board, level: int, dice: Dice) -> Sprung:
        roll = dice(12)
        board, happened = thirds[(roll - 1) // 4](board, level, dice)
        return board, [events.Sprang(roll), *happened]

    return spring


def _explode(board: Board, level: int, dice: Dice) -> Sprung:
    happened = [events.Sprang(), *_noise(board, level, dice)[1], *_harm(board, level, dice)[1]]
    return structs.replace(board, ending="destroyed"), happened


def _fuse(board: Board, level: int, dice: Dice) -> Sprung:
    return structs.replace(board, ending="fused"), [events.Sprang()]


EFFECTS: dict[Effect, Spring] = {
    "standard": _table(_damage, _noise, _harm),
    "lost-turn": _table(_lose_turn, _noise, _harm),
    "explosive": _explode,
    "acid": _fuse,
}

"""A tumbler lock without a picture: as a grid of characters, and as alt text."""

from bot.cards.locks.story import ARROWS, place_name
from bot.cards.text import commas, dotted, lines, runs, small
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.maps import extent

_MARKS = {
    "[": "[ ] pick",
    "*": "* set",
    "~": "~ loose",
    "#": "# damaged",
    "=": "= half set",
    "!": "! trap",
    "+": "+ passage",
}
_WAYS = {1: "up", 2: "right", 3: "down", 4: "left"}


def text_map(board: Board) -> str:
    rows, columns = extent(board.cubes)
    cells = {(cube.row, cube.column): _cell(board, index) for index, cube in enumerate(board.cubes)}
    grid = "\n".join(
        "".join(cells.get((row, column), "  .  ") for column in range(columns)).rstrip() for row in range(rows)
    )
    legend = [meaning for mark, meaning in _MARKS.items() if mark in grid]
    if board.rule.movement != "manual":
        legend += [f"{ARROWS[direction]} {way}" for direction, way in _WAYS.items()]
    return lines(f"```\n{grid}\n```", small(dotted(*legend).replace("*", "\\*")), small(_path(board)))


def tumblers_words(board: Board) -> str:
    groups = {
        "to set": board.unset,
        "loose": board.loose,
        "damaged": (board.damaged & (board.unset | board.loose)) - board.half_set,
        "half set": board.half_set,
    }
    words = dotted(*(f"{label} {runs(board.numbers(cubes))}" for label, cubes in groups.items() if cubes))
    return (words if board.unset else dotted("every tumbler is set", words)).capitalize()


def alt_text(board: Board) -> str:
    rows = [
        commas(cube.tumbler or "passage" for cube in board.cubes if cube.row == row)
        for row in range(extent(board.cubes)[0])
    ]
    where = "" if board.ending else f" The pick is on {place_name(board.cubes[board.pick].tumbler)}."
    trap = f" A level {board.trap.level} trap is there." if board.trap and not board.ending else ""
    states = tumblers_words(board).replace(" ·", ";")
    return f"The lock as cubes, row by row: {'; '.join(rows)}. {states}.{where}{trap} {_path(board)}".strip()


def _path(board: Board) -> str:
    cubes = [str(board.cubes[cube].tumbler or "passage") for cube in board.path]
    return f"Last path: {'… ' * (len(cubes) > 20)}{' → '.join(cubes[-20:])}" if cubes and not board.ending else ""


def _cell(board: Board, index: int) -> str:
    tumbler, here = board.cubes[index].tumbler, index == board.pick and not board.ending
    if here and board.trap:
        mark = "!"
    elif not tumbler:
        mark = " "
    elif index not in board.unset:
        mark = "~" if index in board.loose else "*"
    else:
        mark = "=" if index in board.half_set else "#" if index in board.damaged else " "
    inner = f"{tumbler or '+':>2}{mark}"
    return f"[{inner}]" if here else f" {inner} "

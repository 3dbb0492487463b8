"""A tumbler lock without a picture: as a grid of characters, and as alt text."""

from bot.cards.text import commas, dotted, lines, runs, small
from bot.cards.tumbler.words import ARROWS, place_name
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
_MOST_ROWS_WITH_KEY = 4
_WAYS = {1: "up", 2: "right", 3: "down", 4: "left"}


def text_map(board: Board) -> str:
    """No taller than the picture: the key to a tall one is under More."""
    grid, short = _grid(board), extent(board.cubes)[0] <= _MOST_ROWS_WITH_KEY
    return lines(f"```\n{grid}\n```", small(_key_to(grid, board)) if short else None)


def map_key(board: Board) -> str:
    return _key_to(_grid(board), board)


def _key_to(grid: str, board: Board) -> str:
    marks = (meaning for mark, meaning in _MARKS.items() if mark in grid)
    return dotted(*marks, *(f"{ARROWS[way]} {_WAYS[way]}" for way in board.pair or ())).replace("*", "\\*")


def tumblers_words(board: Board) -> str:
    """Each number comes after the word "tumbler", so that none reads as a count."""
    board = board.as_shown
    groups = {
        "not set": board.unset,
        "loose": board.loose,
        "damaged": board.damaged - board.half_set,
        "half set": board.half_set,
    }
    said = [
        f"Tumblers {runs(board.numbers(cubes))} are {state}."
        if len(cubes) > 1
        else f"Tumbler {runs(board.numbers(cubes))} is {state}."
        for state, cubes in groups.items()
        if cubes
    ]
    return " ".join(said if board.unset else ["Every tumbler is set.", *said])


def alt_text(board: Board) -> str:
    rows = [
        commas(cube.tumbler or "passage" for cube in board.cubes if cube.row == row)
        for row in range(extent(board.cubes)[0])
    ]
    where = "" if board.ending else f" The pick is on {place_name(board.cubes[board.pick].tumbler)}."
    trap = f" A level {board.trap.level} trap is there." if board.trap and not board.ending else ""
    return (
        f"The lock as cubes, row by row: {'; '.join(rows)}. {tumblers_words(board)}{where}{trap} {_path(board)}".strip()
    )


def _path(board: Board) -> str:
    cubes = [str(board.cubes[cube].tumbler or "passage") for cube in board.path]
    return f"Last path: {'… ' * (len(cubes) > 20)}{' → '.join(cubes[-20:])}" if cubes and not board.ending else ""


def _grid(board: Board) -> str:
    shown, (rows, columns) = board.as_shown, extent(board.cubes)
    return "\n".join(_row(shown, row, columns) for row in range(rows))


def _row(board: Board, row: int, columns: int) -> str:
    """The pick's brackets stand in the gaps between cells, so that six columns fit a phone."""
    cells = {cube.column: _cell(board, index) for index, cube in enumerate(board.cubes) if cube.row == row}
    text = "".join(f" {cells.get(column, ' . ')}" for column in range(columns))
    pick = board.cubes[board.pick]
    if pick.row == row and not board.ending:
        gap = 4 * pick.column
        text = f"{text[:gap]}[{cells[pick.column]}]{text[gap + 5 :]}"
    return text.rstrip()


def _cell(board: Board, index: int) -> str:
    tumbler = board.cubes[index].tumbler
    if board.trap and index == board.pick and not board.ending:
        mark = "!"
    elif not tumbler:
        mark = " "
    elif index not in board.unset:
        mark = "~" if index in board.loose else "*"
    else:
        mark = "=" if index in board.half_set else "#" if index in board.damaged else " "
    return f"{tumbler or '+':>2}{mark}"

"""A tumbler lock without a picture: as a grid of characters, and as alt text."""

from functools import lru_cache

from bot.cards.text import commas, dotted, lines, runs, small
from bot.cards.tumbler.words import ARROWS, place_name
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.maps import Cubes, extent
from bot.words import joined, msg, plural, sentences

_MARKS = {
    "[": "[ ] " + msg("pick", context="the tool"),
    "*": "\\* " + msg("set", context="a tumbler"),
    "~": "~ " + msg("loose"),
    "#": "# " + msg("damaged"),
    "=": "= " + msg("half set"),
    "!": "! " + msg("trap"),
    "+": "+ " + msg("empty"),
}
_WAYS = {1: msg("up"), 2: msg("right", context="a direction"), 3: msg("down"), 4: msg("left", context="a direction")}
_MOST_ROWS_WITH_KEY = 4


def text_map(board: Board) -> str:
    """No taller than the picture: the key to a tall one is under More."""
    grid, short = _grid(board), extent(board.cubes)[0] <= _MOST_ROWS_WITH_KEY
    return lines(f"```\n{grid}\n```", small(_key_to(grid, board)) if short else None)


def map_key(board: Board) -> str:
    return _key_to(_grid(board), board)


def _key_to(grid: str, board: Board) -> str:
    marks = (meaning for mark, meaning in _MARKS.items() if mark in grid)
    return dotted(*marks, *(sentences(ARROWS[way], _WAYS[way]) for way in board.pair or ()))


def tumblers_words(board: Board) -> str:
    """Each number comes after the word "tumbler", so that none reads as a count."""
    board = board.as_shown
    unset, loose, half, cracked = board.unset, board.loose, board.half_set, board.damaged - board.half_set

    def numbers(cubes: frozenset[int]) -> str:
        return runs(board.numbers(cubes))

    return sentences(
        plural("Tumbler {which} is not set.", "Tumblers {which} are not set.", len(unset), which=numbers(unset))
        if unset
        else msg("Every tumbler is set."),
        plural("Tumbler {which} is loose.", "Tumblers {which} are loose.", len(loose), which=numbers(loose))
        if loose
        else None,
        plural("Tumbler {which} is damaged.", "Tumblers {which} are damaged.", len(cracked), which=numbers(cracked))
        if cracked
        else None,
        plural("Tumbler {which} is half set.", "Tumblers {which} are half set.", len(half), which=numbers(half))
        if half
        else None,
    )


def alt_text(board: Board) -> str:
    shape = _shape_words(board.cubes)
    if board.ending:
        return sentences(shape, tumblers_words(board))
    where = msg("The pick is on {place}.", place=place_name(board.cubes[board.pick].tumbler))
    trap = msg("A level {level} trap is there.", level=board.trap.level) if board.trap else None
    return sentences(shape, tumblers_words(board), where, trap, _path(board))


@lru_cache(maxsize=64)
def _shape_words(cubes: Cubes) -> str:
    rows = (
        commas(cube.tumbler or msg("empty") for cube in cubes if cube.row == row) for row in range(extent(cubes)[0])
    )
    return msg("The lock as cubes, row by row: {rows}.", rows=joined("; ", rows))


def _path(board: Board) -> str | None:
    cubes = [str(board.cubes[cube].tumbler or "") or msg("empty") for cube in board.path]
    path = joined(" → ", (*["…"] * (len(cubes) > 20), *cubes[-20:]))
    return msg("Last path: {path}", path=path) if cubes else None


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

"""A sheet of a workbook, whichever library read it, and the refusals that every kind of workbook shares."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec import Struct

from bot.words import msg, sentences

MOST_CELLS = 2_000_000
"""From a sheet's first cell to its last, empty ones too, since a library makes room for them all."""
COPY_IT = msg("Copy the heist's rows into a new workbook, or save its sheet as CSV UTF-8.")
VAST = sentences(
    msg("A sheet of this workbook claims more than {most} cells, counting the empty ones.", most=MOST_CELLS), COPY_IT
)
PASSWORD = msg("This workbook has a password, or is protected. Save a copy that is not, and send that.")

Place = tuple[int, int]
"""A cell's row, counted from 1, and its column, counted from 0."""


class Sheet(Struct, frozen=True):
    """Its functions are called only if they are needed, since each may be slow."""

    name: str
    cells: int
    rows: Callable[[], Iterable[Sequence[object]]]
    """From A1 on. An empty cell is an empty string."""
    merged: Callable[[int], dict[Place, int]]
    """The last row of each merged cell. Those that begin below the given row may be left out."""
    shown: Callable[[Collection[Place]], dict[Place, str]]
    """Each of these numbers, or any other number, as the cell's format shows it: `$300.00` or `$0`."""

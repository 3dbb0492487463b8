"""Workbooks of every kind: which sheet holds the heist, and its cells as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice

from msgspec.structs import replace

from bot.files import ods, xls, zipped
from bot.files.currency import with_sign
from bot.files.grid import HEADER_WITHIN, MOST_COLUMNS, Grid, Line, Wanted
from bot.files.sheets import COPY_IT, MOST_CELLS, VAST, Place, Sheet
from bot.files.spreadsheet import unguarded
from bot.rules.refusals import BadFile
from bot.rules.typed import fold, one_line, quoted
from bot.words import msg, sentences

LARGEST_UNPACKED = 20 * 2**20
MOST_SHEETS = 50
_LONGEST_CELL = 20_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL)) or ods.is_flat(data)


def read_workbook(data: bytes, wanted: Wanted) -> Grid:
    """The first sheet on show that has a header, and rows below it."""
    with _opening():
        data = ods.zipped(data) if ods.is_flat(data) else data
        sheets = zipped.sheets(data, LARGEST_UNPACKED) if data.startswith(_ZIP) else xls.sheets(data)
        grids, room = [], MOST_CELLS
        for searched, sheet in enumerate(sheets):
            if searched == MOST_SHEETS:
                cause = msg("I search only a workbook's first {most} sheets, and none has locks.", most=MOST_SHEETS)
                raise BadFile([sentences(cause, COPY_IT)])
            if (room := room - sheet.cells) < 0:
                raise BadFile([VAST])
            if grid := _read_sheet(sheet, wanted):
                grids.append(replace(grid, remarks=(msg("I read the sheet {name}.", name=quoted(sheet.name)),)))
                if grid.rows:
                    return grids[-1]
    if not grids:
        raise wanted.no_header()
    return grids[0]


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except (BadFile, MemoryError, KeyboardInterrupt):
        raise
    except BaseException:  # Calamine panics at some damage, and a panic is no Exception.
        kinds = msg("I read .xlsx, .xls, .ods and .fods: save it again as one of those, or as CSV UTF-8.")
        raise BadFile([sentences(msg("This file is damaged, or is no workbook that I know."), kinds)]) from None


def _read_sheet(sheet: Sheet, wanted: Wanted) -> Grid | None:
    dates: set[Place] = set()
    numbers: set[Place] = set()

    def filled() -> Iterator[Line]:
        for number, values in enumerate(sheet.rows(), 1):
            if values.count("") < len(values):
                past = next((value for value in values[MOST_COLUMNS:] if value != ""), "")
                cells = [_text(value) for value in (*values[:MOST_COLUMNS], past)]
                dates.update(
                    (number, at) for at, each in enumerate(values) if isinstance(each, date | time | timedelta)
                )
                numbers.update((number, at) for at, each in enumerate(values) if type(each) in (int, float))
                if any(map(one_line, cells)):
                    yield number, cells

    lines = filled()
    top = list(islice(lines, HEADER_WITHIN))
    found = wanted.find(top)
    if found is None:
        return None
    grid = replace(unguarded(wanted.grid(top, found[1], lines)), workbook=True, dates=frozenset(dates))
    return _with_merged(_with_signs(grid, sheet, numbers, wanted), sheet) if grid.rows else grid


def _with_signs(grid: Grid, sheet: Sheet, numbers: set[Place], wanted: Wanted) -> Grid:
    names = enumerate(map(fold, grid.header))
    columns = [at for at, name in names if name in wanted.priced or wanted.others.get(name) in wanted.priced]
    places = numbers & {(number, at) for number, _ in grid.rows for at in columns}
    try:
        shown = sheet.shown(places) if places else {}
    except Exception:  # Formats are read more strictly than values, and a heist can do without them.
        return replace(grid, lost_formats=frozenset(places))
    rows = [
        (number, [with_sign(cell, shown.get((number, at), "")) for at, cell in enumerate(cells)])
        for number, cells in grid.rows
    ]
    return replace(grid, rows=rows)


def _with_merged(grid: Grid, sheet: Sheet) -> Grid:
    """Only downwards, and into rows that hold something: a cell merged across, or a whole tall row, is one thing."""
    rows = dict(grid.rows)
    merged = {
        (number, at): rows[top][at]
        for (top, at), bottom in sheet.merged(max(rows)).items()
        if top in rows and at < len(rows[top])
        for number in rows
        if top < number <= bottom
    }
    return replace(grid, merged=merged)


def _text(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)[:_LONGEST_CELL]

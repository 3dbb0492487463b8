"""Workbooks: .xlsx, .xls and .ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice

from msgspec.structs import replace
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from bot.files.grid import HEADER_WITHIN, MOST_COLUMNS, Grid, Line, Wanted
from bot.files.spreadsheet import unguarded
from bot.rules.refusals import BadFile
from bot.rules.typed import one_line, quoted

LARGEST_UNPACKED = 20 * 2**20
MOST_CELLS = 2_000_000
"""From a sheet's first cell to its last, empty ones too, since the library makes room for them all."""
MOST_SHEETS = 50
_LONGEST_CELL = 20_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COPY_IT = "Copy the heist's rows into a new workbook, or save its sheet as CSV UTF-8."
_VAST = f"A sheet of this workbook claims more than {MOST_CELLS:,} cells, counting the empty ones. {_COPY_IT}"
_EXCEL_CELL = re.compile(rb"""(?: r=["']|dimension ref=["']\w++:)([A-Z]{2,3}(?=\d)|[A-Z](?=\d{4}))(\d{1,9})""")
_REPEATS = re.compile(rb"""number-(rows|columns)-repeated=["'](\d{1,18})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, wanted: Wanted) -> Grid:
    """The first sheet on show that has a header, and rows below it."""
    with _opening():
        book = CalamineWorkbook.from_filelike(_unpacked(data) if data.startswith(_ZIP) else io.BytesIO(data))
        shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
        names = [each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet]
        grids, room = [], MOST_CELLS
        for name in names[:MOST_SHEETS]:
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            if (room := room - (last_row + 1) * (last_column + 1)) < 0:
                raise BadFile([_VAST])
            if grid := _read_sheet(sheet, wanted):
                grids.append(replace(grid, remarks=(f"I read the sheet {quoted(name)}.",)))
                if grid.rows:
                    return grids[-1]
    if not grids:
        raise wanted.no_header()
    return grids[0]


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise BadFile(["This workbook has a password. Save a copy without one, and send that."]) from None
    except (BadFile, MemoryError, KeyboardInterrupt):
        raise
    except BaseException:  # The library panics at some damage, and a panic is no Exception.
        kinds = "I read .xlsx, .xls and .ods: save it again as one of those, or as CSV UTF-8."
        raise BadFile([f"This file is damaged, or is no workbook that I know. {kinds}"]) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """The library sees only what has been checked, since it would make room for whatever a file claims."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise BadFile([f"This workbook unpacks to more than {LARGEST_UNPACKED // 2**20} MiB. {_COPY_IT}"])
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as file:
                xml = file.read(archive.getinfo(name).file_size + 1)
            if (_open_document_cells if name == "content.xml" else _excel_cells)(xml) > MOST_CELLS:
                raise BadFile([_VAST])
            # The library reads a cell that shows #NAME? as empty, so such a cell is given to it as text.
            copy.writestr(name, xml.replace(b' t="e">', b' t="str">').replace(b' office:string-value=""', b""))
    plain.seek(0)
    return plain


def _excel_cells(xml: bytes) -> int:
    rows = columns = 1
    for letters, digits in set(_EXCEL_CELL.findall(xml)):
        rows = max(rows, int(digits))
        columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))))
    return rows * columns


def _open_document_cells(xml: bytes) -> int:
    """At most. Empty cells repeat to the edges of any sheet, so only the repeats before a value count."""
    cells = 0
    for sheet in xml.split(b"</table:table>"):
        rows = _to_last_value(sheet).split(b"<table:table-row")
        height = len(rows) + sum(int(count) for row in rows for kind, count in _REPEATS.findall(row) if kind == b"rows")
        repeats = (_REPEATS.findall(_to_last_value(row)) for row in rows[1:] if b"columns-repeated" in row)
        widths = (sum(int(count) for kind, count in each if kind == b"columns") for each in repeats)
        cells += height * (1 + max(widths, default=0))
    return cells


def _to_last_value(xml: bytes) -> bytes:
    last = xml.rfind(b"value-type")
    return xml[: xml.find(b">", last)] if last >= 0 else b""


def _read_sheet(sheet: CalamineSheet, wanted: Wanted) -> Grid | None:
    dates: set[tuple[int, int]] = set()

    def filled() -> Iterator[Line]:
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            if values.count("") < len(values):
                past = next((value for value in values[MOST_COLUMNS:] if value != ""), "")
                cells = [_text(value) for value in (*values[:MOST_COLUMNS], past)]
                dates.update(
                    (number, at) for at, each in enumerate(values) if isinstance(each, date | time | timedelta)
                )
                if any(map(one_line, cells)):
                    yield number, cells

    lines = filled()
    top = list(islice(lines, HEADER_WITHIN))
    found = wanted.find(top)
    if found is None:
        return None
    return replace(unguarded(wanted.grid(top, found[1], lines)), workbook=True, dates=frozenset(dates))


def _text(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)[:_LONGEST_CELL]

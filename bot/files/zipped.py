"""The workbooks that are zip files: .xlsx and .ods."""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bot.files import ods
from bot.files.currency import sample
from bot.files.sheets import COPY_IT, MOST_CELLS, PASSWORD, VAST, Place, Sheet
from bot.rules.refusals import BadFile
from bot.words import msg, sentences

_EXCEL_CELL = re.compile(rb"""(?: r=["']|dimension ref=["']\w++:)([A-Z]{2,3}(?=\d)|[A-Z](?=\d{4}))(\d{1,9})""")
_REPEATS = re.compile(rb"""number-(rows|columns)-repeated=["'](\d{1,18})""")
# The library reads a cell that shows #NAME? as empty, and drops a line break or a tab inside a paragraph.
_PLAINER = (
    (b' t="e">', b' t="str">'),
    (b' office:string-value=""', b""),
    (b"<text:line-break/>", b"\n"),
    (b"<text:tab/>", b" "),
)


def sheets(data: bytes, largest: int) -> Iterator[Sheet]:
    """Those on show. `largest` is the most bytes that the file may unpack to."""
    data = _unpacked(data, largest)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read(ods.CONTENT) if ods.CONTENT in archive.namelist() else None
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            yield Sheet(
                each.name,
                (last_row + 1) * (last_column + 1),
                rows=partial(sheet.to_python, skip_empty_area=False),
                merged=partial(ods.merged, content, each.name) if content else partial(_merged, sheet),
                shown=partial(ods.shown, content, each.name) if content else partial(_shown, data, each.name),
            )


def _merged(sheet: CalamineSheet, last_row: int) -> dict[Place, int]:
    ranges = sheet.merged_cell_ranges or ()
    return {(top + 1, left): bottom + 1 for (top, left), (bottom, _) in ranges if top < last_row}


def _shown(data: bytes, sheet: str, places: Collection[Place]) -> dict[Place, str]:
    import openpyxl  # Slow to import, and few files need it.

    with warnings.catch_warnings(action="ignore"):  # Of features that it would lose on saving.
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        rows = book[sheet].iter_rows(max_row=max(places)[0], max_col=max(at for _, at in places) + 1)
        cells = (((number, at), cell) for number, row in enumerate(rows, 1) for at, cell in enumerate(row))
        return {place: sample(cell.number_format or "") for place, cell in cells if place in places}


def _unpacked(data: bytes, largest: int) -> bytes:
    """The library sees only what has been checked, since it would make room for whatever a file claims."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > largest:
            cause = msg("This workbook unpacks to more than {most} MiB.", most=largest // 2**20)
            raise BadFile([sentences(cause, COPY_IT)])
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as file:
                xml = file.read(archive.getinfo(name).file_size + 1)
            if name == ods.MANIFEST and b":encryption-data" in xml:
                raise BadFile([PASSWORD])
            if (_open_document_cells if name == ods.CONTENT else _excel_cells)(xml) > MOST_CELLS:
                raise BadFile([VAST])
            for misread, plainer in _PLAINER:
                xml = xml.replace(misread, plainer)
            copy.writestr(name, xml)
    return plain.getvalue()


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

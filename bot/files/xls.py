"""Excel's old format. Calamine would make room for every cell that such a file claims, so xlrd reads it."""

import io
import struct
from collections.abc import Iterator

import xlrd
from xlrd.compdoc import CompDoc

from bot.files.currency import sample
from bot.files.sheets import MOST_CELLS, PASSWORD, VAST, Sheet
from bot.rules.refusals import BadFile

_FILEPASS, _DIMENSIONS = 0x2F, 0x200


def sheets(data: bytes) -> Iterator[Sheet]:
    """Those on show, each loaded only while it is looked at."""
    log = io.StringIO()  # Or the library would print its remarks.
    container = CompDoc(data, log, ignore_workbook_corruption=True)
    if container.get_named_stream("EncryptedPackage"):  # An .xlsx with a password comes in this wrapping.
        raise BadFile([PASSWORD])
    stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    _check(stream)
    book = xlrd.open_workbook(file_contents=stream, logfile=log, formatting_info=True, on_demand=True, ragged_rows=True)
    for at in range(book.nsheets):
        sheet = book.sheet_by_index(at)
        if not sheet.visibility:
            yield _sheet(book, sheet)
        book.unload_sheet(at)


def _check(stream: bytes) -> None:
    """The library tells how far a sheet's cells reach, but not the size that the sheet declares."""
    records = io.BytesIO(stream)
    while len(head := records.read(4)) == 4:
        kind, length = struct.unpack("<HH", head)
        body = records.read(length)
        if kind == _FILEPASS:
            raise BadFile([PASSWORD])
        if kind == _DIMENSIONS and length in (10, 14):
            _, rows, _, columns = struct.unpack_from("<IIHH" if length == 14 else "<HHHH", body)
            if rows * columns > MOST_CELLS:
                raise BadFile([VAST])


def _sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Sheet:
    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:  # Python's calendar ends soon after.
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment if cell.value % 1 else moment.date()
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "")
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    def shown(number: int, at: int) -> str:
        key = book.xf_list[sheet.cell_xf_index(number - 1, at)].format_key
        return sample(book.format_map[key].format_str or "")

    return Sheet(
        sheet.name,
        sheet.nrows * sheet.ncols,
        rows=lambda: (list(map(value, row)) for row in sheet.get_rows()),
        merged=lambda _: {(top + 1, left): bottom for top, bottom, left, _ in sheet.merged_cells},
        shown=lambda places: {place: shown(*place) for place in places},
    )

"""CSV as spreadsheets and phones really produce it, and as they can safely open it."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from bot.rules.refusals import BadFile
from bot.rules.typed import fold, one_line

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
MOST_COLUMNS = 100
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_CODE_BLOCK = re.compile(r"\s*```\w*\n")
_SAVE_AS_CSV = "Save it as CSV (File, then Save As or Download, then CSV) and try again."
A_WORKBOOK = f"This is a workbook, not a CSV file. {_SAVE_AS_CSV}"


class Grid(Struct, frozen=True):
    header: list[str]
    header_row: int
    rows: list[tuple[int, list[str]]]
    """Those that aren't empty, each with the number that a spreadsheet shows beside it."""
    above: list[tuple[int, list[str]]] = []
    """The same for the rows above the header."""


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile([A_WORKBOOK])
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 8:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise BadFile([f"This file is not text that can be read. {_SAVE_AS_CSV}"])


def read_table(text: str, columns: Collection[str], needed: str, most_rows: int) -> Grid:
    """The header is the first row that has the `needed` column and the most of `columns`; a title may be above it.

    It reads one row past `most_rows`, which is enough to refuse the file.
    """
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    if fenced := _CODE_BLOCK.match(text):  # As copied from a chat message.
        text = text[fenced.end() :].rstrip().removesuffix("```")
    delimiters = "".join(each for each in _DELIMITERS if each == "," or each in text)
    if declared := re.match(r'"?sep=([^\w\n"])"?[,;\t ]*\n', text, re.IGNORECASE):
        delimiters, text = declared[1], text[declared.end() :]
    best: tuple[int, int, str] | None = None
    faults = []
    readings = {}
    for delimiter in delimiters:
        rows, fault = readings[delimiter] = _split(text, delimiter)
        faults += [fault] if fault else []
        for index, row in islice(_filled(rows), _HEADER_WITHIN):
            names = {fold(cell) for cell in row[:MOST_COLUMNS] if 0 < len(cell) < 100}
            known = len(names.intersection(columns))
            if needed in names and (best is None or known > best[0]):
                best = known, index, delimiter
    if best is None:
        example = f"One row must name the columns, as in: {','.join(list(columns)[:2])}"
        raise BadFile(faults[:1] or [f"There is no header row with a column called {needed}. {example}"])
    _, at, delimiter = best
    rows, fault = readings[delimiter]
    if fault:
        raise BadFile([fault])
    header = rows[at]
    if "".join(header[MOST_COLUMNS:]).strip():
        raise BadFile([f"Row {at + 1}: there are more than {MOST_COLUMNS} columns. Delete those that aren't needed."])
    body = ((index + 1, row) for index, row in _filled(rows) if index > at and row != header)
    cleaned = [(number, _cells(row)) for number, row in islice(body, most_rows + 1)]
    above = [(index + 1, _cells(row)) for index, row in _filled(rows[:at])]
    return Grid([one_line(cell) for cell in header[:MOST_COLUMNS]], at + 1, cleaned, above)


def write_table(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8; quoted, so that no separator splits a cell."""
    out = io.StringIO()
    guarded = (["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def _filled(rows: list[list[str]]) -> Iterator[tuple[int, list[str]]]:
    return ((index, row) for index, row in enumerate(rows) if (joined := "".join(row)) and one_line(joined))


def _cells(row: list[str]) -> list[str]:
    """Whatever lies past the last column that could have a heading becomes one cell."""
    cells = (cell.strip() for cell in (*row[:MOST_COLUMNS], "".join(row[MOST_COLUMNS:])))
    return [cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in cells]


def _split(text: str, delimiter: str) -> tuple[list[list[str]], str | None]:
    """The rows, as far as they can be read, and what stopped the reading."""
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(_tidy_quotes(text, delimiter)), delimiter=delimiter, strict=True)
    try:
        rows.extend(reader)
    except csv.Error as error:
        cause = "a cell is far too long" if "limit" in str(error) else "a quotation mark is not closed properly"
        return rows, f'Row {len(rows) + 1}: {cause}. A quoted cell starts and ends with ", and has "" for one inside.'
    return rows, None


def _tidy_quotes(text: str, delimiter: str) -> str:
    """Drops spaces around quoted cells, and reads a phone's curly quotes as quoting where they hold a separator."""
    if not any(quote in text for quote in '"“„'):
        return text
    mark, space = re.escape(delimiter), "[ \xa0]*+"
    quoted = r'("(?:[^"]|"")*+")|[“„]([^“”„]*+)[”“]'
    cell = re.compile(rf"(?<![^{mark}\n]){space}(?:{quoted}){space}(?![^{mark}\n])")

    def tidy(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        return '"{}"'.format(match[2].replace('"', '""')) if delimiter in match[2] or "\n" in match[2] else match[0]

    return cell.sub(tidy, text)

"""CSV as spreadsheets and phones really produce it, and as they can safely open it."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from bot.rules.refusals import BadFile
from bot.rules.typed import fold, one_line

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
SAVE_AS_CSV = "Save it as CSV (File, then Save As or Download, then CSV) and try again."


class Table(Struct, frozen=True):
    header: list[str]
    header_row: int
    rows: list[tuple[int, list[str]]]
    """Those that aren't empty, each with the number that a spreadsheet shows beside it."""


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile([f"This is a workbook, not a CSV file. {SAVE_AS_CSV}"])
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
    raise BadFile([f"This file is not text that can be read. {SAVE_AS_CSV}"])


def read_table(text: str, columns: Collection[str], needed: str) -> Table:
    """The header is the first row that has the `needed` column and the most of `columns`; a title may be above it."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    delimiters = _DELIMITERS
    if declared := re.match(r'"?sep=([^\w\n"])"?[,;\t ]*\n', text, re.IGNORECASE):
        delimiters, text = declared[1], text[declared.end() :]
    best: tuple[int, int, str] | None = None
    faults = []
    readings = {}
    for delimiter in delimiters:
        rows, fault = readings[delimiter] = _split(text, delimiter)
        faults += [fault] if fault else []
        filled = [index for index, row in enumerate(rows) if any(map(str.strip, row))]
        for index in filled[:_HEADER_WITHIN]:
            names = {fold(cell) for cell in rows[index][:100] if len(cell) < 100}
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
    body = [
        (number, [_unguarded(cell) for cell in row])
        for number, row in enumerate(rows[at + 1 :], at + 2)
        if one_line("".join(row)) and row != rows[at]
    ]
    return Table([one_line(cell) for cell in rows[at]], at + 1, body)


def write_table(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8; quoted, so that no separator splits a cell."""
    out = io.StringIO()
    guarded = (["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _split(text: str, delimiter: str) -> tuple[list[list[str]], str | None]:
    """The rows, as far as they can be read, and what stopped the reading."""
    if delimiter not in text and delimiter != ",":
        delimiter = "\x1f"  # One column, though the rows may hold commas.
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
    mark, space = re.escape(delimiter), "[ \xa0]*+"
    quoted = r'("(?:[^"]|"")*+")|[“„]([^“”„]*+)[”“]'
    cell = re.compile(rf"(?<![^{mark}\n]){space}(?:{quoted}){space}(?![^{mark}\n])")

    def tidy(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        return '"{}"'.format(match[2].replace('"', '""')) if delimiter in match[2] or "\n" in match[2] else match[0]

    return cell.sub(tidy, text)

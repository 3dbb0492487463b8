"""CSV as spreadsheets and phones really produce it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.files.grid import HEADER_WITHIN, Grid, Line, Wanted, filled
from bot.rules.refusals import BadFile
from bot.words import msg, sentences

_DELIMITERS = ",;\t|"
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_CODE_BLOCK = re.compile(r"\s*```\w*\n")


def read_csv(text: str, wanted: Wanted) -> Grid:
    """The separator is the one that gives the best header. A title or settings may be above that."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    if fenced := _CODE_BLOCK.match(text):  # As copied from a chat message.
        text = text[fenced.end() :].rstrip().removesuffix("```")
    delimiters = "".join(each for each in _DELIMITERS if each == "," or each in text)
    if declared := re.match(r'"?sep=([^\w\n"])"?[,;\t ]*\n', text, re.IGNORECASE):
        delimiters, text = declared[1], text[declared.end() :]
    readings, faults = [], []
    for delimiter in delimiters:
        lines, top, fault = filled(_split(text, delimiter)), list[Line](), None
        try:
            top.extend(islice(lines, HEADER_WITHIN))
        except BadFile as error:
            faults.append(fault := error)
        if found := wanted.find(top):
            readings.append((found, top, lines, fault))
    if not readings:
        raise faults[0] if faults else wanted.no_header()
    (_, at), top, rest, fault = max(readings, key=lambda reading: reading[0][0])
    if fault:
        raise fault
    return unguarded(wanted.grid(top, at, rest))


def unguarded(grid: Grid) -> Grid:
    """Without the apostrophes that `write_table` adds, which a spreadsheet keeps when it opens the file."""

    def plain(cell: str) -> str:
        return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

    return replace(grid, rows=[(number, list(map(plain, cells))) for number, cells in grid.rows])


def write_table(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8; quoted, so that no separator splits a cell."""
    out = io.StringIO()
    guarded = (["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    read = 0
    try:
        for row in csv.reader(io.StringIO(_tidy_quotes(text, delimiter)), delimiter=delimiter, strict=True):
            read += 1
            yield row
    except csv.Error as error:
        cause = (
            msg("Row {row}: a cell is far too long.", row=read + 1)
            if "limit" in str(error)
            else msg("Row {row}: a quotation mark is not closed properly.", row=read + 1)
        )
        advice = msg('A quoted cell starts and ends with ", and has "" for one inside.')
        raise BadFile([sentences(cause, advice)]) from None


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

"""Which of a table's headings is which of our columns, and what its cells mean there."""

import difflib
import re
from collections.abc import Mapping

from bot.files.grid import Grid, Line
from bot.files.rows import COLUMNS, NEWER_COLUMNS, NEWEST_COLUMNS
from bot.rules.refusals import BadFile, BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.typed import fold, one_line, quoted, whole_number
from bot.rules.vocabulary import ENGLISH_ONLY, Vocabulary
from bot.words import all_of, msg, sentences

_MOST_WARNINGS = 5
_PROSE = ("description", "inside", "notes", "mishap")
PRICED = ("loot", *_PROSE)
AS_TEXT = msg("Type it again with an apostrophe (') in front.")
_IF_MERGED = {
    "name": msg("This cell is merged with the one above, so this row is another lock of the same name."),
    "loot": msg("This cell is merged with the one above, so the crew finds that loot in this row too."),
}
_NO_FORMAT = msg("I could not read this cell's format. If it shows a currency, type that into the cell, as in 300 gp.")


class Columns:
    def __init__(self, grid: Grid, others: dict[str, str], vocabulary: Vocabulary = ENGLISH_ONLY) -> None:
        """`others` is the column that each other heading stands for, the preferred ones first."""
        self._grid = grid
        self._places: dict[str, int] = {}
        folded = [fold(heading) for heading in grid.header]
        for at, column in enumerate(folded):
            if column in self._places and column not in (*NEWER_COLUMNS, *NEWEST_COLUMNS):
                raise BadFile(
                    [
                        msg(
                            "Row {header_row}, column {column}: this column is there twice. Keep only one.",
                            header_row=grid.header_row,
                            column=column,
                        )
                    ]
                )
            if column in COLUMNS:
                self._places.setdefault(column, at)
        english, others = others, others | _translated(grid, others, vocabulary)
        self.borrowed: dict[str, str] = {}
        """The GM's own heading, for each column that was read from one."""
        for heading, column in others.items():
            if heading in folded and column not in self._places:
                self._places[column] = folded.index(heading)
                self.borrowed[column] = grid.header[self._places[column]]
        self.translated = {column for column, heading in self.borrowed.items() if fold(heading) not in english}
        self.maybe_own = () if "name" in self.translated else tuple(sorted(self.translated))
        """Release 1.1.0 ignored these, and would have started the file, so they may be the GM's own."""
        unused = (at for at in range(len(folded)) if at not in self._places.values())
        warnings = [warning for at in unused if (warning := self._why_ignored(at, others))]
        more = (
            [msg("More unknown columns were ignored too.")]
            if warnings[_MOST_WARNINGS + 1 :]
            else warnings[_MOST_WARNINGS:]
        )
        self.warnings = warnings[:_MOST_WARNINGS] + more

    @property
    def remarks(self) -> tuple[str, ...]:
        in_order = sorted(self.borrowed, key=self._places.__getitem__)
        readings = [msg("{heading} as {column}", heading=quoted(self.borrowed[each]), column=each) for each in in_order]
        return (msg("I read {readings}.", readings=all_of(readings)),) if readings else ()

    def problem(self, number: int, fault: BadOption) -> str:
        heading = self.borrowed.get(fault.option)
        return cell_problem(number, f"{heading[:40]} ({fault.option})" if heading else fault.option, fault.message)

    def leave_out(self, column: str) -> None:
        """It is the GM's own, and only shares its name with one of ours."""
        heading = quoted(self._grid.header[self._places.pop(column)])
        ignored = msg(
            "Column {heading} was ignored, since most of its cells don't hold what mine does.", heading=heading
        )
        self.warnings.append(ignored)

    def cells(self, line: Line) -> dict[str, str]:
        return self.own_cells(line) | self.merged_cells(line)

    def own_cells(self, line: Line) -> dict[str, str]:
        return {column: line[1][at] for column, at in self._places.items() if at < len(line[1])}

    def merged_cells(self, line: Line) -> dict[str, str]:
        """Those that a row above shares with this one."""
        merged = self._grid.merged
        return {column: merged[line[0], at] for column, at in self._places.items() if (line[0], at) in merged}

    def options(self, line: Line, cells: dict[str, str]) -> dict[str, str]:
        """Those cells of a row as they would be typed into a command."""
        for at, cell in enumerate(line[1][len(self._grid.header) :], len(self._grid.header) + 1):
            if one_line(cell):
                advice = msg("If a cell holds a comma, put it in quotation marks.")
                raise BadOption(
                    str(at), sentences(msg("{value} is past the last heading.", value=quoted(cell)), advice)
                )
        for column, cell in cells.items():
            if (line[0], self._places[column]) in self._grid.dates and column not in _PROSE:
                raise made_a_date(column, cell)
        difficulty = cells.get("difficulty", "")
        if "difficulty" in self.borrowed.keys() - self.translated and (dc := whole_number(difficulty)) is not None:
            return cells | {"difficulty": f"DC {dc}"}
        return cells | {"difficulty": unformatted(difficulty)} if self._grid.workbook and difficulty else cells

    def doubts(self, line: Line) -> list[BadOption]:
        """Cells that are kept, since they may be meant, though the spreadsheet may have changed their meaning."""
        cells = self.cells(line)
        dated = (column for column in _PROSE if (line[0], self._places.get(column)) in self._grid.dates)
        merged = self.merged_cells(line)
        bare = (column for column, at in self._places.items() if (line[0], at) in self._grid.lost_formats)
        return [
            *(made_a_date(column, cells[column]) for column in dated),
            *(BadOption(column, doubt) for column, doubt in _IF_MERGED.items() if merged.get(column)),
            *(BadOption(column, _NO_FORMAT) for column in bare),
        ]

    def _why_ignored(self, at: int, others: dict[str, str]) -> str | None:
        heading = self._grid.header[at]
        column = fold(heading)
        if column in COLUMNS:
            return cell_problem(self._grid.header_row, column, msg("This column is there twice. I read the first."))
        if column in others:
            return msg(
                "Column {heading} was ignored, since {other} gives the {column}.",
                heading=quoted(heading),
                other=quoted(self._grid.header[self._places[others[column]]]),
                column=others[column],
            )
        if heading:
            near = difflib.get_close_matches(column[:40], COLUMNS, 1, 0.8)
            unknown = msg("Unknown column {heading} was ignored.", heading=quoted(heading))
            return sentences(unknown, msg("Did you mean {name}?", name=near[0]) if near else None)
        used = any(at < len(cells) and cells[at] for _, cells in self._grid.rows)
        return msg("Column {number} has no heading, so it was ignored.", number=at + 1) if used else None


def other_headings(book: Rulebook) -> dict[str, str]:
    """For finding the header. Which column a translated one stands for is settled once it is found."""
    translated = book.words.words.get("heading", {})
    return {key: next(iter(meanings.values())) for key, meanings in translated.items()} | book.headings


def _translated(grid: Grid, english: Mapping[str, str], vocabulary: Vocabulary) -> dict[str, str]:
    unknown = [each for each in grid.header if fold(each) not in COLUMNS and fold(each) not in english]
    try:
        return {fold(each): column for each in unknown if (column := vocabulary.meaning("heading", each))}
    except BadOption as clash:
        raise BadFile([clash.message]) from None


def cell_problem(row: int, column: str, problem: str) -> str:
    return msg("Row {row}, column {column}: {problem}", row=str(row), column=column, problem=problem)


def made_a_date(column: str, cell: str) -> BadOption:
    cause = msg("The spreadsheet made this cell into a date or a time, {value}.", value=quoted(cell))
    return BadOption(column, sentences(cause, AS_TEXT))


def unformatted(difficulty: str) -> str:
    """A workbook holds 45% as 0.45, and a cell's format is read only for a currency."""
    if difficulty in ("0", "1"):
        cause = msg("A workbook doesn't show whether a bare {number} is a percentage.", number=difficulty)
        advice = (
            msg("Type DC 1, or '100% with the apostrophe.")
            if difficulty == "1"
            else msg("Type '0% with the apostrophe.")
        )
        raise BadOption("difficulty", sentences(cause, advice))
    return f"{float(difficulty) * 100:.10g}%" if re.fullmatch(r"0\.[0-9]{1,20}", difficulty) else difficulty

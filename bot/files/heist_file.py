"""A heist file: one lock a row."""

import difflib
import re
from collections.abc import Iterable

from msgspec import Struct

from bot.files import spreadsheet
from bot.files.spreadsheet import Grid
from bot.rules.combination.actions import Combination
from bot.rules.games import GAMES
from bot.rules.heist.plan import PlanRow
from bot.rules.heist.state import MOST_LOCKS
from bot.rules.refusals import BadFile, BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.spec import COLUMNS, LockSpec, read_spec, write_spec
from bot.rules.typed import DASHES, fold, is_blank, name_key, one_line, quoted, read_flag, squeeze

LARGEST_FILE = 256 * 1024
_MOST_WARNINGS = 5
_FREE_TEXT = ("name", "make", "description", "inside", "notes")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|ERROR!|VALUE!|REF!|DIV/0!|N/A)|Err:5\d\d")


class HeistFile(Struct, frozen=True):
    rows: tuple[PlanRow, ...] = ()
    warnings: tuple[str, ...] = ()


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        kib = -(-size // 1024)
        raise BadFile([f"The file is too big: {kib} KiB. The limit is {LARGEST_FILE // 1024} KiB, saved as CSV."])


def read_heist(source: bytes | str, book: Rulebook, *, difficulty: str = "", solo: bool = False) -> HeistFile:
    """Reads a file's bytes or pasted rows. `difficulty` is for combination rows that give none."""
    check_size(len(source))
    text = source if isinstance(source, str) else spreadsheet.decode(source)
    table = spreadsheet.read_table(text, COLUMNS, "name", MOST_LOCKS)
    if not table.rows:
        raise BadFile([f"There are no locks below the header in row {table.header_row}. Add one lock a row."])
    if len(table.rows) > MOST_LOCKS:
        beyond = table.rows[MOST_LOCKS][0]
        raise BadFile([f"Row {beyond}: too many locks. A heist has at most {MOST_LOCKS}."])

    columns, warnings = _read_header(table)
    rows, problems = [], []
    keyed: dict[str, tuple[int, Combination]] = {}
    for number, cells in table.rows:
        options = {column: cells[at] for column, at in columns.items() if at < len(cells) and one_line(cells[at])}
        try:
            _check_width(cells, len(table.header))
            rows.append(PlanRow(number, _read_row(options, book, difficulty, solo)))
            _check_make(rows[-1], keyed)
        except BadOption as fault:
            problems.append(row_problem(number, fault))
    if problems:
        raise BadFile(problems)
    if fold(rows[-1].spec.name) in ("total", "totals", "sum"):
        warnings.append(f"Row {rows[-1].number} looks like a row of totals, but was read as a lock.")
    return HeistFile(tuple(rows), tuple(warnings))


def row_problem(number: int, fault: BadOption) -> str:
    return f"Row {number}, column {fault.option}: {fault}"


def write_heist(specs: Iterable[LockSpec]) -> bytes:
    rows = [write_spec(spec) for spec in specs]
    return spreadsheet.write_table([COLUMNS, *([row.get(column, "") for column in COLUMNS] for row in rows)])


def _read_header(table: Grid) -> tuple[dict[str, int], list[str]]:
    columns: dict[str, int] = {}
    warnings: list[str] = []
    for at, heading in enumerate(table.header):
        column = fold(heading)
        if column in columns:
            raise BadFile([f"Row {table.header_row}, column {column}: this column is there twice. Keep only one."])
        if column in COLUMNS:
            columns[column] = at
        elif len(warnings) > _MOST_WARNINGS:
            warnings[-1] = "More unknown columns were ignored too."
        elif heading:
            guess = "".join(
                f" Did you mean {near}?" for near in difflib.get_close_matches(column[:40], COLUMNS, 1, 0.8)
            )
            warnings.append(f"Unknown column {quoted(heading)} was ignored.{guess}")
        elif any(at < len(cells) and cells[at] for _, cells in table.rows):
            warnings.append(f"Column {at + 1} has no heading, so it was ignored.")
    return columns, warnings


def _check_width(cells: list[str], width: int) -> None:
    for at, cell in enumerate(cells[width:], width + 1):
        if one_line(cell):
            raise BadOption(
                str(at),
                f"{quoted(cell)} is past the last heading. If a cell holds a comma, put it in quotation marks.",
            )


def _read_row(options: dict[str, str], book: Rulebook, difficulty: str, solo: bool) -> LockSpec:
    if "name" not in options:
        raise BadOption("name", "Every lock needs a name.")
    for column, value in options.items():
        if column not in _FREE_TEXT and _SPREADSHEET_ERROR.fullmatch(value):
            advice = "The spreadsheet ran this cell as a formula. Type it again with an apostrophe (') in front."
            raise BadOption(column, f"{quoted(value)}: {advice}")
    # An unticked box, or a dash for "nothing here", fills no column.
    filled = {column: value for column, value in options.items() if not _is_empty(column, value)}
    by_game = {
        name: used for name, game in GAMES.items() if (used := [each for each in game.options if each in filled])
    }
    game, *others = by_game or [next(iter(GAMES))]
    if others:
        one, other = by_game[game][0], by_game[others[0]][0]
        raise BadOption(
            one,
            f"This row mixes the two games: {one} is for {game} locks, "
            f"and {other} for {others[0]} locks. Empty one of them.",
        )
    return read_spec(game, {"difficulty": difficulty, **filled}, book, solo=solo)


def _is_empty(column: str, value: str) -> bool:
    if column == "exact":
        return is_blank(value) or not read_flag({column: value}, column)
    if column in ("quality", "edge", "needs", "make"):
        return is_blank(value)
    return column != "name" and (value in DASHES or (column not in _FREE_TEXT and squeeze(value) == "n/a"))


def _check_make(row: PlanRow, keyed: dict[str, tuple[int, Combination]]) -> None:
    design = row.spec.of_a_make
    if design and design.combination:
        first, combination = keyed.setdefault(name_key(design.make), (row.number, design.combination))
        if combination != design.combination:
            raise BadOption("combination", f"Row {first} gives this make another combination, and a make has only one.")

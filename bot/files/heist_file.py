"""A heist file: one lock or check a row."""

import difflib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from bot.files import spreadsheet
from bot.files.routes import RowNames, waits_for_gm
from bot.files.rows import COLUMNS, NEWER_COLUMNS, names_of, read_row, write_row
from bot.files.spreadsheet import Grid
from bot.rules.combination.actions import Combination
from bot.rules.heist.plan import PlanRow, Rows, unreachable
from bot.rules.heist.state import MOST_LOCKS
from bot.rules.house_rules import NO_HOUSE_RULES, HouseRules, explicit_noes
from bot.rules.refusals import BadFile, BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.spec import LockSpec
from bot.rules.typed import Options, fold, name_key, one_line, quoted, squeeze

LARGEST_FILE = 256 * 1024
_MOST_WARNINGS = 5
_ROOM_FOR_WARNINGS = 800


class HeistFile(Struct, frozen=True):
    rows: Rows = ()
    warnings: tuple[str, ...] = ()
    routed: bool = False

    @property
    def first_warnings(self) -> tuple[str, ...]:
        """As many as a card has room for."""
        fit = sum(length <= _ROOM_FOR_WARNINGS for length in accumulate(map(len, self.warnings)))
        left = len(self.warnings) - fit
        return (*self.warnings[:fit], f"There are {left} more warnings.") if left > 1 else self.warnings


class Joining(Struct, frozen=True):
    """The running heist that the rows are added to."""

    routed: bool
    rows: Rows
    """Those that the new ones may name."""
    last_id: int


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        kib = -(-size // 1024)
        raise BadFile([f"The file is too big: {kib} KiB. The limit is {LARGEST_FILE // 1024} KiB, saved as CSV."])


def read_heist(
    source: bytes | str,
    book: Rulebook,
    *,
    difficulty: str = "",
    solo: bool = False,
    joining: Joining | None = None,
    house: HouseRules = NO_HOUSE_RULES,
) -> HeistFile:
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
    older = joining.rows if joining else ()
    by_id = {
        id_: {column: cells[at] for column, at in columns.items() if at < len(cells)}
        for id_, (_, cells) in enumerate(table.rows, joining.last_id + 1 if joining else 1)
    }
    names = RowNames(
        {row.id: row.spec.name for row in older}
        | {id_: one_line(cells.get("name", "")) for id_, cells in by_id.items()}
    )
    routes = [
        number
        for (number, _), cells in zip(table.rows, by_id.values(), strict=True)
        if not names.is_empty(after := cells.get("after", "")) and (waits_for_gm(after) or names.any_in(after))
    ]
    if joining and routes and not joining.routed:
        fault = BadOption("after", "This heist began as a chain, so it takes no routes. Leave after empty.")
        raise BadFile([row_problem(number, fault) for number in routes])
    declared = any(squeeze("".join(cells)) == "routed:yes" for _, cells in table.above)
    routed = joining.routed if joining else bool(routes) or declared

    read = partial(read_row, book=book, names=names, difficulty=difficulty, solo=solo, house=house)
    rows, problems = [], []
    keyed: dict[str, tuple[int, Combination]] = {}
    for (number, cells), (id_, options) in zip(table.rows, by_id.items(), strict=True):
        try:
            _check_width(cells, len(table.header))
            row, ignored = _read_leniently(read, options, id_, () if routed else NEWER_COLUMNS)
            warnings += [f"{row_problem(number, fault)} That cell was ignored." for fault in ignored]
            rows.append(
                _added(replace(row, number=number), solo) if joining and routed else replace(row, number=number)
            )
            _check_make(rows[-1], keyed)
        except BadOption as fault:
            problems.append(row_problem(number, fault))
    if problems := problems or _out_of_reach(older, rows):
        raise BadFile(problems)
    if fold(rows[-1].spec.name) in ("total", "totals", "sum"):
        warnings.append(f"Row {rows[-1].number} looks like a row of totals, but was read as a lock.")
    return HeistFile(tuple(rows), tuple(warnings), routed)


def row_problem(number: int, fault: BadOption) -> str:
    return f"Row {number}, column {fault.option}: {fault}"


def write_plan(rows: Rows, *, routed: bool = False) -> bytes:
    names = names_of(rows)
    written = [explicit_noes(row.spec) | write_row(row, names) for row in rows]
    above = [["routed: yes"]] if routed and not any("after" in cells for cells in written) else []
    return spreadsheet.write_table([*above, COLUMNS, *([cells.get(each, "") for each in COLUMNS] for cells in written)])


def write_heist(specs: Iterable[LockSpec]) -> bytes:
    """A plain chain."""
    return write_plan(tuple(PlanRow(0, spec, id_) for id_, spec in enumerate(specs, 1)))


def _read_header(table: Grid) -> tuple[dict[str, int], list[str]]:
    columns: dict[str, int] = {}
    warnings: list[str] = []
    for at, heading in enumerate(table.header):
        column = fold(heading)
        if column in columns and column not in NEWER_COLUMNS:
            raise BadFile([f"Row {table.header_row}, column {column}: this column is there twice. Keep only one."])
        if column in COLUMNS and column not in columns:
            columns[column] = at
        elif len(warnings) > _MOST_WARNINGS:
            warnings[-1] = "More unknown columns were ignored too."
        elif column in columns:
            warnings.append(f"Row {table.header_row}, column {column}: this column is there twice. I read the first.")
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


def _read_leniently(
    read: Callable[[Options], PlanRow], options: Options, id_: int, forgiven: Iterable[str]
) -> tuple[PlanRow, list[BadOption]]:
    """A cell of the `forgiven` columns that can't be used counts as empty."""
    cells, ignored = dict(options), list[BadOption]()
    while True:
        try:
            row = replace(read(cells), id=id_)
            if row.key == id_:
                raise BadOption("key", "A lock cannot hold its own key. Name the row where the key is found.")
            return row, ignored
        except BadOption as fault:
            if fault.option not in forgiven:
                raise
            ignored.append(fault)
            del cells[fault.option]


def _added(row: PlanRow, solo: bool) -> PlanRow:
    if solo and not row.after:
        raise BadOption("after", "A solo heist has no GM to post this row. Name a row that leads to it.")
    return replace(row, by_gm=not row.after)


def _out_of_reach(older: Rows, rows: list[PlanRow]) -> list[str]:
    fault = BadOption("after", "The crew can never reach this row: no route leads to it from a way in.")
    return [row_problem(row.number, fault) for row in unreachable((*(replace(row, after=()) for row in older), *rows))]


def _check_make(row: PlanRow, keyed: dict[str, tuple[int, Combination]]) -> None:
    design = row.spec.of_a_make
    if design and design.combination:
        first, combination = keyed.setdefault(name_key(design.make), (row.number, design.combination))
        if combination != design.combination:
            raise BadOption("combination", f"Row {first} gives this make another combination, and a make has only one.")

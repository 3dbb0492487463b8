"""A heist file: its settings, then one lock or check a row."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from bot.files.columns import PRICED, Columns, cell_problem, other_headings
from bot.files.formats import read_grid
from bot.files.grid import Grid, Line, Wanted
from bot.files.routes import RowNames
from bot.files.rows import COLUMNS, NEWER_COLUMNS, NEWEST_COLUMNS, is_empty, names_of, read_row, write_row
from bot.files.settings import misspelt_settings, read_settings
from bot.files.spreadsheet import write_table
from bot.rules.combination.actions import Combination
from bot.rules.heist.plan import PlanRow, Rows, unreachable
from bot.rules.heist.state import MOST_LOCKS, Heist, read_heist_rule
from bot.rules.heist.warnings import warnings_of
from bot.rules.house_rules import NO_HOUSE_RULES, HouseRules, explicit_noes
from bot.rules.refusals import BadFile, BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.spec import LockSpec
from bot.rules.typed import Options, fold, name_key, one_line, read_flag
from bot.words import ENGLISH, Language, msg, sentences

OUT_OF_REACH = msg("The crew can never reach this row: no route leads to it from a way in.")
_IGNORED = msg("That cell was ignored.")
_NOT_TRIED = (*NEWEST_COLUMNS, "after", "key", "loot", "goal", "force")
_ROOM_FOR_WARNINGS = 800


class HeistFile(Struct, frozen=True):
    rows: Rows = ()
    warnings: tuple[str, ...] = ()
    routed: bool = False
    settings: dict[str, str] = {}
    """The file's own, as options of /heist start."""
    remarks: tuple[str, ...] = ()
    """How it was read: which sheet, which headings, which encoding."""

    def told_of(self, heist: Heist) -> Heist:
        """For the one reply that shows the warnings, as many as a card has room for. They are not stored."""
        room = _ROOM_FOR_WARNINGS - sum(map(len, (heist.blurb, *self.remarks)))
        fit = sum(length <= room for length in accumulate(map(len, self.warnings)))
        left = len(self.warnings) - fit
        warnings = (
            (*self.warnings[:fit], msg("There are {left} more warnings.", left=left)) if left > 1 else self.warnings
        )
        return replace(heist, warnings=warnings, remarks=self.remarks)


class Joining(Struct, frozen=True):
    """The running heist that the rows are added to."""

    routed: bool
    rows: Rows
    """Those that the new ones may name."""
    last_id: int


def read_heist(
    source: bytes | str,
    book: Rulebook,
    *,
    difficulty: str = "",
    solo: bool = False,
    joining: Joining | None = None,
    house: HouseRules = NO_HOUSE_RULES,
    language: Language = ENGLISH,
) -> HeistFile:
    """Reads a file of any kind, or pasted rows.

    A combination row that gives no difficulty takes `difficulty`, else the file's, else the house rules'.
    """
    grid = _checked(read_grid(source, Wanted(COLUMNS, "name", MOST_LOCKS, other_headings(book), PRICED, language)))
    read = partial(_read_grid, book=book, difficulty=difficulty, solo=solo, joining=joining, house=house)
    try:
        return read(grid)
    except BadFile as refusal:
        if grid.merged:  # Release 1.1.0 gave a merged cell to its first row alone, and its files must still start.
            with suppress(BadFile):
                file = read(replace(grid, merged={}))
                cause = msg("Each merged cell was read for its first row alone, because of this.")
                warning = sentences(cause, refusal.problems[0])
                return replace(file, warnings=(warning, *file.warnings))
        raise


def _read_grid(
    grid: Grid, book: Rulebook, difficulty: str, solo: bool, joining: Joining | None, house: HouseRules
) -> HeistFile:
    columns = Columns(grid, book.headings, book.words)
    settings, bad_settings = read_settings(grid, book)
    older = joining.rows if joining else ()
    lines = dict(enumerate(grid.rows, joining.last_id + 1 if joining else 1))
    new_names = {id_: one_line(columns.cells(line).get("name", "")) for id_, line in lines.items()}
    names = RowNames({row.id: row.spec.name for row in older} | new_names, book.words)

    first_route = next((line[0] for line in grid.rows if _is_route(columns.cells(line).get("after", ""), names)), None)
    routed = joining.routed if joining else first_route is not None or read_flag(settings, "routed")
    if first_route is not None and not routed:
        advice = msg("Leave after empty, or give this file to /heist start.")
        fault = BadOption("after", sentences(msg("This heist began as a chain, so it takes no routes."), advice))
        raise BadFile([row_problem(first_route, fault)])

    # Release 1.0.0 ignored all of these, and its files, which are chains, must still start.
    forgiven = (
        () if routed else (*NEWER_COLUMNS, *columns.borrowed.keys() - {"name"} - columns.translated, *columns.maybe_own)
    )
    # Release 1.1.0 ignored `cased`, in routed files too.
    problems = [problem for setting, problem in bad_settings.items() if routed and setting != "cased"]
    difficulty = difficulty or settings.get("difficulty", "")
    read = partial(read_row, book=book, names=names, difficulty=difficulty, solo=solo, house=house)
    _leave_out_own_columns(columns, grid, read, names)
    warnings = [
        *columns.warnings,
        *(sentences(problem, msg("That line was ignored.")) for problem in bad_settings.values()),
    ]
    warnings += misspelt_settings(grid, book)
    rows: list[PlanRow] = []
    keyed: dict[str, tuple[int, Combination]] = {}
    for id_, line in lines.items():
        try:
            row, ignored = _read_line(read, columns, line, id_, forgiven)
            if solo and not routed and row.spec.force:
                ignored.append(BadOption("force", msg("A solo chain forces its doors by itself.")))
                row = replace(row, spec=replace(row.spec, force=None))
            warnings += [sentences(columns.problem(line[0], fault), _IGNORED) for fault in ignored]
            warnings += [columns.problem(line[0], fault) for fault in columns.doubts(line)]
            rows.append(_added(row, solo) if joining and routed else row)
            check_one_combination(row, keyed)
        except BadOption as fault:
            problems.append(columns.problem(line[0], fault))
    if problems := problems or _out_of_reach(older, rows):
        raise BadFile(problems)
    numbers, alarm = {row.id: row.number for row in rows}, read_heist_rule(settings).alarm
    doubts = warnings_of((*older, *rows), book, routed=routed, solo=solo, alarm=alarm)
    warnings += [cell_problem(numbers[each.row], each.column, each.words) for each in doubts if each.row in numbers]
    if fold(rows[-1].spec.name) in ("total", "totals", "sum", "summe", "gesamt", "soma", "suma", "somme"):
        warnings.append(msg("Row {number} looks like a row of totals, but was read as a lock.", number=rows[-1].number))
    return HeistFile(tuple(rows), tuple(warnings), routed, settings, (*grid.remarks, *columns.remarks))


def row_problem(number: int, fault: BadOption) -> str:
    return cell_problem(number, fault.option, fault.message)


def write_plan(rows: Rows, settings: Options | None = None) -> bytes:
    """`settings_of` gives a heist's settings."""
    names = names_of(rows)
    above = ([f"{setting}: {value}"] for setting, value in (settings or {}).items())
    written = [explicit_noes(row.spec) | write_row(row, names) for row in rows]
    columns = [column for column in COLUMNS if column not in NEWEST_COLUMNS]
    columns += [column for column in NEWEST_COLUMNS if any(column in cells for cells in written)]
    return write_table([*above, columns, *([cells.get(column, "") for column in columns] for cells in written)])


def write_heist(specs: Iterable[LockSpec]) -> bytes:
    """A plain chain."""
    return write_plan(tuple(PlanRow(0, spec, id_) for id_, spec in enumerate(specs, 1)))


def _checked(grid: Grid) -> Grid:
    if not grid.rows:
        raise BadFile(
            [
                msg(
                    "There are no locks below the header in row {header_row}. Add one lock a row.",
                    header_row=grid.header_row,
                )
            ]
        )
    if len(grid.rows) > MOST_LOCKS:
        raise BadFile(
            [
                msg(
                    "Row {number}: too many locks. A heist has at most {most}.",
                    number=grid.rows[MOST_LOCKS][0],
                    most=MOST_LOCKS,
                )
            ]
        )
    return grid


def _is_route(after: str, names: RowNames) -> bool:
    return not names.is_empty(after) and (names.means_gm(after) or names.any_in(after))


def _read_line(
    read: Callable[[Options], PlanRow], columns: Columns, line: Line, id_: int, forgiven: Collection[str]
) -> tuple[PlanRow, list[BadOption]]:
    """A cell of the `forgiven` columns that can't be used counts as empty, as does one merged down from above."""
    cells, ignored = columns.cells(line), list[BadOption]()
    shared = {column for column in columns.merged_cells(line) if not columns.own_cells(line).get(column)} - {"name"}
    while True:
        try:
            row = replace(read(columns.options(line, cells)), number=line[0], id=id_)
            if row.key == id_:
                raise BadOption("key", msg("A lock cannot hold its own key. Name the row where the key is found."))
            if id_ in row.clues:
                raise BadOption(
                    "clues", msg("A lock cannot hold its own clue. Name the rows where the clues are found.")
                )
            if row.after and "after" in forgiven:
                raise BadOption("after", msg("A number alone makes no route in a chain. Type a row's name."))
            return row, ignored
        except BadOption as fault:
            # These two can clash with a difficulty that is sound in itself.
            clash = fault.option in ("edge", "exact") and "difficulty" in forgiven and "difficulty" in cells
            column = "difficulty" if clash else fault.option
            if column not in (*forgiven, *shared) or column not in cells:
                raise
            ignored.append(BadOption(column, fault.message))
            del cells[column]


def _leave_out_own_columns(columns: Columns, grid: Grid, read: Callable[[Options], PlanRow], names: RowNames) -> None:
    """A file from before these columns may have its own of the same name: one in which most cells can't be used."""

    untried = {*_NOT_TRIED, *columns.maybe_own}

    def fault(line: Line, *tried: str) -> str:
        cells = {name: cell for name, cell in columns.cells(line).items() if name in tried or name not in untried}
        try:
            read(columns.options(line, cells))
        except BadOption as refusal:
            return str(refusal)
        return ""

    for column in dict.fromkeys((*NEWEST_COLUMNS, *columns.maybe_own)):
        cells = ((line, one_line(columns.cells(line).get(column, ""))) for line in grid.rows)
        filled = [
            line
            for line, cell in cells
            if cell
            and not is_empty(column, cell)
            and (column not in ("clues", "after", "key") or not names.is_empty(cell))
        ]
        beside = ("answer",) if column == "tries" else ()
        usable = sum(fault(line, column, *beside) in ("", fault(line, *beside)) for line in filled)
        if 2 * usable < len(filled):
            columns.leave_out(column)


def _added(row: PlanRow, solo: bool) -> PlanRow:
    waits = not (row.after or row.when)
    if solo and waits:
        raise BadOption("after", msg("A solo heist has no GM to post this row. Name a row that leads to it."))
    return replace(row, by_gm=waits)


def _out_of_reach(older: Rows, rows: list[PlanRow]) -> list[str]:
    fault = BadOption("after", OUT_OF_REACH)
    return [row_problem(row.number, fault) for row in unreachable((*(replace(row, after=()) for row in older), *rows))]


def check_one_combination(row: PlanRow, keyed: dict[str, tuple[int, Combination]]) -> None:
    """`keyed` has the first row to give each make a combination, and gains this one."""
    design = row.spec.of_a_make
    if design and design.combination:
        first, combination = keyed.setdefault(name_key(design.make), (row.number, design.combination))
        if combination != design.combination:
            raise BadOption(
                "combination",
                msg("Row {first} gives this make another combination, and a make has only one.", first=first),
            )

"""The settings of /heist start, on lines above a file's header: `alarm: 4`."""

import re
from collections.abc import Callable, Iterator

from bot.files.columns import made_a_date, unformatted
from bot.files.grid import Grid
from bot.rules.combination.difficulty import read_difficulty
from bot.rules.heist.state import Heist, read_heist_rule
from bot.rules.refusals import BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.typed import NAME_LIMIT, Options, as_options, fold, one_line, read_flag, read_text

SETTINGS: dict[str, Callable[[Options, Rulebook], object]] = {
    "name": lambda options, book: read_text(options, "name", NAME_LIMIT),
    "difficulty": lambda options, book: read_difficulty(options["difficulty"], book),
    **dict.fromkeys(("alarm", "noise", "pace", "favours"), lambda options, book: read_heist_rule(options)),
    "routed": lambda options, book: read_flag(options, "routed"),
}
"""Each raises BadOption if it can't use its value. A new one is also written below, and used by `read_draft`."""

_SPELLINGS = {fold(setting): setting for setting in SETTINGS} | {"favors": "favours"}
_LINE = re.compile(r"[#\s]*+([^:=：]{1,20})(?:[:=：](.*))?", re.DOTALL)


def settings_of(heist: Heist) -> dict[str, str]:
    rule = heist.rule
    return as_options(
        name=heist.name,
        difficulty=heist.difficulty or None,
        alarm=rule.alarm,
        noise=rule.heard,
        pace=rule.pace,
        favours=rule.favours,
        routed="yes" if heist.routed else None,
    )


def read_settings(grid: Grid, book: Rulebook) -> tuple[dict[str, str], dict[str, str]]:
    """The values that can be used, and what is wrong with each of the others, by setting."""
    settings, problems = {}, {}
    for number, setting, value in _lines(grid):
        try:
            if any(row == number for row, _ in grid.dates):
                raise made_a_date(setting, value)
            value = unformatted(value) if grid.workbook and setting == "difficulty" else value
            SETTINGS[setting]({setting: value}, book)
            settings[setting] = value
        except BadOption as fault:
            problems[setting] = f"Row {number}, setting {setting}: {fault}"
    return settings, problems


def _lines(grid: Grid) -> Iterator[tuple[int, str, str]]:
    """A value may stand in the next cell, or be split by its own commas. Any other line is a title."""
    for number, cells in grid.above:
        found: list[tuple[str, list[str]]] = []
        for cell in filter(None, cells):
            line = _LINE.fullmatch(cell[:1000])
            setting = _SPELLINGS.get(fold(line[1])) if line else None
            if line and setting and (line[2] is not None or not found or any(found[-1][1])):
                found.append((setting, [line[2] or ""]))
            elif found:
                found[-1][1].append(cell[:1000])
            else:
                break
        values = ((setting, one_line(", ".join(filter(str.strip, parts)))) for setting, parts in found)
        yield from ((number, setting, value) for setting, value in values if value)

"""Markdown tables, alone or inside a page of notes."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bot.files.grid import HEADER_WITHIN, MOST_COLUMNS, Grid, Line, Wanted
from bot.rules.typed import fold, one_line
from bot.words import plural

_LONGEST_MARKED = 3000
_RULE = re.compile(r"^(?=[^\n|]*+\|)[ \t>]*+\|?(?:[ \t]*+:?[-–—]++:?[ \t]*+(?:\||$))++[ \t]*+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_MARKS = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|`(?P<code>[^`]++)`"
    r"|\[\[(?:[^\[\]|]*+\|)?(?P<page>[^\[\]]++)\]\]"
    r"|\[(?P<link>[^\[\]]++)\]\([^()]*+\)"
    r"|(?<![\w*])(?P<mark>\*{1,3}|_{1,3})(?P<stressed>[^\s*_](?:[^*]{0,500}?[^\s*\\])??)(?P=mark)(?![\w*])"
    r"|</?(?:b|i|em|strong)>"
    r"|(?P<entity>&#?\w{1,8};)"
)


def first_rule(text: str) -> int | None:
    """Where the first table's line of dashes is."""
    return found.start() if (found := _RULE.search(text)) else None


def read_markdown(text: str, wanted: Wanted) -> Grid | None:
    """The table with the best header, and any later ones with the same. None if no table has a header."""
    lines = text.split("\n")
    rules = (at for at, line in enumerate(lines) if at and "|" in line and _RULE.match(line))
    starts = {at - 1 for at in rules if "|" in lines[at - 1]}
    found = []
    for start in sorted(starts):
        rows = _rows(lines, start, starts)
        top = list(islice(rows, 2))  # Some editors write an empty header, with the headings below it.
        if best := wanted.find(top):
            found.append((*best, top, rows))
    if not found:
        return None
    _, at, top, _ = max(found, key=lambda table: table[0])
    header = list(map(fold, top[at][1]))
    same = [table for table in found if list(map(fold, table[2][table[1]][1])) == header]
    body = (line for _, place, first, rest in same for part in (first[place + 1 :], rest) for line in part)
    grid = wanted.grid([top[at]], 0, body)
    prose = ((number, line) for number, line in enumerate(lines[: grid.header_row - 1], 1) if ":" in line[:40])
    above = [
        (number, [_plain(line.lstrip("-+#> \t").removeprefix("* "))]) for number, line in islice(prose, HEADER_WITHIN)
    ]
    places = ", ".join(str(first[place][0]) for _, place, first, _ in same[:10]) + "…" * (len(same) > 10)
    remark = plural(
        "The page has {tables} tables. I read the one at line {lines}.",
        "The page has {tables} tables. I read the ones at lines {lines}.",
        len(same),
        tables=len(starts),
        lines=places,
    )
    return replace(grid, above=above, remarks=(remark,) if len(starts) > 1 else ())


def _rows(lines: list[str], start: int, starts: set[int]) -> Iterator[Line]:
    for at in range(start, len(lines)):
        if "|" not in lines[at] or (at != start and at in starts):
            return
        line = lines[at].strip().lstrip("> ").removeprefix("|")
        line = line[:-1] if line.endswith("|") and not line.endswith("\\|") else line
        if at != start + 1 and line.strip("| \t"):
            cells = [_plain(cell.replace("\\|", "|")) for cell in _BAR.split(line, MOST_COLUMNS)]
            if one_line("".join(cells)):
                yield at + 1, cells


def _plain(cell: str) -> str:
    """Without its markup. A cell that is too long for any column is left as it is."""
    return cell if len(cell) > _LONGEST_MARKED else _MARKS.sub(_unmarked, _BREAK.sub("\n", cell)).strip()


def _unmarked(found: re.Match[str]) -> str:
    if inner := found["stressed"] or found["link"]:
        return _MARKS.sub(_unmarked, inner)
    return found["escaped"] or found["code"] or found["page"] or html.unescape(found["entity"] or "")

"""A lock's log, a page at a time."""

from collections.abc import Iterator

from bot.cards import ids
from bot.cards.locks.card import theme_of
from bot.cards.locks.story import tell
from bot.cards.pages import PAGE_LENGTH
from bot.cards.parts import GREY, Button, Card, Row, card, row
from bot.cards.text import escape, length, lines, small
from bot.rules.events import Entry
from bot.rules.listings import LogWindow
from bot.rules.views import LockView


def log_page(lock: LockView, window: LogWindow, at: ids.LogPage) -> Card:
    """As many lines as fit, from `at` on or up to it. One tap of Auto can fill more than a page."""
    shown: dict[tuple[int, int], str] = {}
    goes_on, used = window.has_more, 0
    for place, line in _lines_from(lock, window, at):
        used += length(line) + 1
        if shown and used > PAGE_LENGTH:
            goes_on = True
            break
        shown[place] = line
    text = lines(*(shown[place] for place in sorted(shown)))
    came_from = 0 < at.revision <= lock.revision
    if not shown or not (goes_on or came_from):
        return log_frame(lock, text, None)
    (first, first_line), (last, last_line) = min(shown), max(shown)
    has_earlier, has_later = (came_from, goes_on) if at.way == "on" else (goes_on, came_from)
    taps = f"Tap {last:,}" if first == last else f"Taps {first:,}–{last:,}"
    turners = row(
        Button("Back", ids.LogPage(lock.id, "back", first, first_line), disabled=not has_earlier),
        Button("Next", ids.LogPage(lock.id, "on", last, last_line + 1), disabled=not has_later),
    )
    return log_frame(lock, lines(text, small(f"{taps} of {lock.revision:,}")), turners)


def log_frame(lock: LockView, text: str, turners: Row | None) -> Card:
    return card(f"### Log of {escape(lock.name)}", text or "Nothing has happened yet.", turners, colour=GREY)


def entry_lines(lock: LockView, entry: Entry) -> list[str]:
    written = map(escape, tell(entry, theme_of(lock)))
    return [f"~~{line}~~" if entry.undone else line for line in written]


def _lines_from(lock: LockView, window: LogWindow, at: ids.LogPage) -> Iterator[tuple[tuple[int, int], str]]:
    """Worded only as they are asked for."""
    start = (at.revision, at.line)
    for revision, entry in window.entries.items():
        placed = [((revision, number), line) for number, line in enumerate(entry_lines(lock, entry))]
        if at.way == "on":
            yield from (each for each in placed if each[0] >= start)
        else:
            yield from (each for each in reversed(placed) if each[0] < start)

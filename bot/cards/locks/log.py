"""A lock's log, a page at a time."""

from collections.abc import Iterator

from bot.cards import ids
from bot.cards.locks.card import theme_of
from bot.cards.locks.story import tell
from bot.cards.pages import fits_a_page
from bot.cards.parts import GREY, Button, Card, Row, card, row
from bot.cards.text import clip, dotted, escape, heading, lines, small
from bot.rules.events import Entry
from bot.rules.listings import LogWindow
from bot.rules.views import LockView
from bot.words import ENGLISH, Language, layout, msg


def log_page(lock: LockView, window: LogWindow, at: ids.LogPage, language: Language = ENGLISH) -> Card:
    """As many lines as fit, from `at` on or up to it. One tap of Auto can fill more than a page."""
    shown: dict[tuple[int, int], str] = {}
    goes_on = window.has_more
    for place, line in _lines_from(lock, window, at):
        if shown and not fits_a_page([*shown.values(), line], language):
            goes_on = True
            break
        shown[place] = line
    text = lines(*(shown[place] for place in sorted(shown)))
    came_from = 0 < at.revision <= lock.revision
    if not shown or not (goes_on or came_from or window.before or window.after):
        return log_frame(lock, text, None)
    (first, first_line), (last, last_line) = min(shown), max(shown)
    has_earlier, has_later = (came_from, goes_on) if at.way == "on" else (goes_on, came_from)
    back, on = ids.LogPage(lock.id, "back", first, first_line), ids.LogPage(lock.id, "on", last, last_line + 1)
    taps = (
        msg("Tap {last} of {taps}", last=last, taps=lock.revision)
        if first == last
        else msg("Taps {first}–{last} of {taps}", first=first, last=last, taps=lock.revision)
    )
    # A relocked lock's log runs on from that of the one whose place it took.
    if window.before and not has_earlier:
        back, has_earlier, taps = ids.LogPage(window.before), True, dotted(taps, msg("Back shows the older lock"))
    if window.after and not has_later:
        on, has_later = ids.LogPage(window.after, "on", 0), True
    turners = row(Button(msg("Back"), back, disabled=not has_earlier), Button(msg("Next"), on, disabled=not has_later))
    return log_frame(lock, lines(text, small(taps)), turners)


def log_frame(lock: LockView, text: str, turners: Row | None) -> Card:
    title = heading(msg("Log of {lock}", lock=escape(clip(lock.name, 40))))
    return card(title, text or msg("Nothing has happened yet."), turners, colour=GREY)


def entry_lines(lock: LockView, entry: Entry) -> list[str]:
    written = map(escape, tell(entry, theme_of(lock)))
    return [layout("~~{}~~", line) if entry.undone else line for line in written]


def _lines_from(lock: LockView, window: LogWindow, at: ids.LogPage) -> Iterator[tuple[tuple[int, int], str]]:
    """Worded only as they are asked for."""
    start = (at.revision, at.line)
    for revision, entry in window.entries.items():
        placed = [((revision, number), line) for number, line in enumerate(entry_lines(lock, entry))]
        if at.way == "on":
            yield from (each for each in placed if each[0] >= start)
        else:
            yield from (each for each in reversed(placed) if each[0] < start)

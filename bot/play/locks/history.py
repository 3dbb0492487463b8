"""Reading a stretch of a lock's log."""

from msgspec.structs import replace

from bot.play.locks.finding import Tapped, find
from bot.play.locks.views import view
from bot.play.request import Request
from bot.rules import events
from bot.rules.listings import LogWindow
from bot.rules.views import LockView
from bot.store import locks, log

ENTRIES_A_PAGE = 60
"""About as many of the shortest as fit."""


def log_window(request: Request, lock: int, start: int, *, forward: bool) -> tuple[LockView, LogWindow]:
    found = find(request, Tapped(lock))
    window = log.window(request.db, lock, start, forward=forward, limit=ENTRIES_A_PAGE)
    relocked = any(events.Ruled("relock") in entry.events for at, entry in window.entries.items() if at == 1)
    before = locks.relocked_as(request.db, found) if relocked else None
    return view(request, found), replace(window, before=before.id if before else None, after=found.relocked_as)

"""Reading a stretch of a lock's log."""

from bot.play.locks.finding import Tapped
from bot.play.locks.views import show
from bot.play.request import Request
from bot.rules.listings import LogWindow
from bot.rules.views import LockView
from bot.store import log

ENTRIES_A_PAGE = 60
"""About as many of the shortest as fit."""


def log_window(request: Request, lock: int, start: int, *, forward: bool) -> tuple[LockView, LogWindow]:
    return show(request, Tapped(lock)), log.window(request.db, lock, start, forward=forward, limit=ENTRIES_A_PAGE)

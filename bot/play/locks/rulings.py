"""Changes to a lock that are not play, such as a GM's edit or the end of its heist. Undo passes over them."""

from msgspec.structs import replace

from bot.play.request import Request
from bot.rules.events import BaseEvent, Entry
from bot.rules.lock import Lock
from bot.store import locks, log


def record_final(request: Request, lock: Lock, *happened: BaseEvent) -> Lock:
    lock = replace(lock, revision=lock.revision + 1)
    locks.save(request.db, lock, request.now)
    log.append(request.db, lock, Entry(request.caller.person, happened), None)
    return lock

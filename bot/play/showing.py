"""Gathering what a lock's card, log and GM's view show, and keeping track of its card."""

from msgspec import Struct
from msgspec.structs import replace

from bot.play.finding import Tapped, Typed, Which, candidates, find
from bot.play.visit import Visit
from bot.rules.events import Entry
from bot.rules.heist import Heist
from bot.rules.lock import Lock
from bot.rules.recap import Recap, story
from bot.rules.tumbler.board import TumblerLock
from bot.rules.views import GmView, Letter, LockView, gm_view, public_view
from bot.store import gms, heists, locks, log, makes, thieves

RECENT = 4


class CardPlaced(Struct, frozen=True):
    lock: LockView
    """As it is now, which may be past what the new card shows."""
    retired: int | None


def view(visit: Visit, lock: Lock) -> LockView:
    db = visit.db
    settings = gms.settings(db, lock.place, lock.gm)
    thief = skill = None
    if isinstance(lock.game, TumblerLock) and lock.holder:
        thief = thieves.active(db, lock.place, lock.holder, lock.channel, lock.notebook)
        skill = visit.book.skill(thief.sheet, thief.kit.in_hand, lock.game.public.difficulty)
    return public_view(
        lock,
        settings=settings,
        recent=log.newest(db, lock.id, RECENT),
        heist=heists.load(db, lock.heist),
        notes=makes.notes(db, lock.notebook, lock.make) if lock.make and settings.notebook else None,
        thief=thief,
        skill=skill,
    )


def secrets(visit: Visit, lock: Lock, reader: int) -> GmView:
    """The caller has checked that `reader` has the lock's controls."""
    return gm_view(lock, view(visit, lock), knows_make=visit.acts_for(lock.make_owner, reader))


def letters(visit: Visit, owner: Lock | Heist, *written: Letter) -> tuple[Letter, ...]:
    """The DMs, if there is a GM and they want them."""
    return written if written and not owner.solo and gms.settings(visit.db, owner.place, owner.gm).dm else ()


def newest_lock(visit: Visit, heist: Heist | None) -> Lock | None:
    return locks.load(visit.db, heist.newest) if heist and heist.newest else None


def heist_cards(visit: Visit, heist: Heist, but: int | None = None) -> tuple[LockView, ...]:
    """The cards that show this heist's meter or its Next lock button."""
    showing = {lock.id: lock for lock in locks.in_play(visit.db, heist.channel) if lock.heist == heist.id}
    if heist.newest != but and (newest := newest_lock(visit, heist)):
        showing[newest.id] = newest
    return tuple(view(visit, lock) for lock in showing.values() if lock.id != but)


def recap(visit: Visit, heist: Heist) -> Recap:
    stories = (story(lock, log.newest(visit.db, lock.id)) for lock in locks.of_heist(visit.db, heist.id))
    return Recap(heist, tuple(stories))


def show(visit: Visit, which: Which) -> LockView:
    return view(visit, find(visit, which))


def offered(visit: Visit, which: Typed) -> list[LockView]:
    return [view(visit, lock) for lock in candidates(visit, which)]


def whole_log(visit: Visit, which: Tapped) -> tuple[LockView, tuple[Entry, ...]]:
    return show(visit, which), log.newest(visit.db, which.lock)


def place_card(visit: Visit, lock_id: int, message: int) -> CardPlaced | None:
    """Keeps the lower of the two cards in the channel, whichever was saved first."""
    lock = locks.load(visit.db, lock_id)
    if lock is None:
        return None
    older, newer = sorted((lock.message or 0, message))
    lock = replace(lock, message=newer)
    locks.save(visit.db, lock)
    return CardPlaced(view(visit, lock), older if older not in (0, newer) else None)


def note_failed_dm(visit: Visit, lock_id: int) -> None:
    if lock := locks.load(visit.db, lock_id):
        locks.save(visit.db, replace(lock, dm_failed=True))

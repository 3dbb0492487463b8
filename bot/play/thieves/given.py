"""Which thief a player plays on a lock: their own, or their copy of the one that its heist gives."""

from bot.play.request import Request
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.rules.thief import Sheet, Thief
from bot.store import heists, thieves


def playing(request: Request, lock: Lock, user: int) -> Thief:
    own = thieves.active(request.db, lock.place, user, lock.channel, lock.notebook)
    return copy_for(request, heists.load(request.db, lock.heist), user, own) or own


def copy_for(request: Request, heist: Heist | None, user: int, own: Thief) -> Thief | None:
    """In a solo heist everyone plays it. With a GM, those who have chosen to, or have no character of their own."""
    if heist is None or heist.given is None or (heist.stage != "running" and not heist.solo):
        return None
    copy = thieves.copy_in(request.db, heist.id, user)
    return copy or (heist.given.copy(heist.id) if heist.solo or own.sheet == Sheet() else None)

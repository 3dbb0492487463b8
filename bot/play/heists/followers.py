"""Following a heist that is played over days: a DM when it has moved on."""

from bot.play.heists.loading import running_heist
from bot.play.locks.finding import Tapped, find
from bot.play.request import Request
from bot.rules.effects import SendDm
from bot.rules.lock import Lock
from bot.rules.refusals import Refusal
from bot.store import follows
from bot.words import msg


def toggle(request: Request, lock_id: int) -> bool:
    """Says whether the caller now follows that lock's heist."""
    lock = find(request, Tapped(lock_id))
    if lock.heist and follows.follows(request.db, lock.heist, request.user):
        follows.delete(request.db, lock.heist, request.user)
        return False
    if not (heist := running_heist(request, lock)):
        raise Refusal(msg("That heist is over, so there is nothing to follow."))
    follows.add(request.db, heist.id, heist.channel, request.user)
    request.owe(SendDm(request.user, "following", lock.id, heist.id))
    return True


def tell(request: Request, lock: Lock, only: int | None = None) -> None:
    """Its heist's followers, or `only` that one; but not whoever caused it."""
    for user in follows.to_tell(request.db, lock.heist) if lock.heist else ():
        if user != request.user and only in (None, user) and lock.heist:
            follows.note_told(request.db, lock.heist, user)
            request.owe(SendDm(user, "follow", lock.id, lock.heist))


def dms_are_closed(request: Request, heist: int, user: int) -> None:
    follows.delete(request.db, heist, user)

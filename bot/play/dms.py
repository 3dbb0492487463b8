"""DMs to a GM."""

from bot.play.request import Request
from bot.rules.effects import DmSubject, SendDm
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import gms


def to_gm(
    request: Request,
    game: Lock | Heist,
    about: DmSubject,
    *,
    lock: int | None = None,
    heist: int | None = None,
    ask: int | None = None,
) -> None:
    """Owes the DM, if it is wanted. The ids are of what it tells."""
    if is_wanted(request, game, about):
        request.owe(SendDm(game.gm, about, lock, heist, ask))


def is_wanted(request: Request, game: Lock | Heist, about: DmSubject) -> bool:
    """A GM who has DMs on gets secrets, but no news of their own taps."""
    if game.solo or (about != "posted" and game.gm == request.user):
        return False
    return gms.settings(request.db, game.place, game.gm).dm

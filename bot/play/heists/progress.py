"""What a tap on one of its locks means for a heist: its meter, its reach, and perhaps its end."""

from msgspec.structs import replace

from bot.play import repaints
from bot.play.heists.closing import close
from bot.play.heists.loading import reveal_rows
from bot.play.request import Request
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import heists, plans

_KEPT_UP_TO_DATE = 2
"""Of the cards that have ended, besides the newest. Each is one more edit whenever a way comes or goes."""


def update_heist(
    request: Request, was: Heist, heist: Heist, before: Lock, after: Lock, *, caught: bool = False
) -> None:
    """The lock is saved already, and `heist` is not."""
    turned = status_changed(before, after)
    if heist == was and not turned:
        return
    if turned and not after.in_play and (heist.routed or plans.links_of(request.db, after.id).when):
        heist = replace(heist, ended_lately=tuple(dict.fromkeys((after.id, *heist.ended_lately)))[:_KEPT_UP_TO_DATE])
    if heist.stage != "running":
        close(request, heist, "caught" if caught else "alarm" if heist.guards == "alarm" else "last row")
        return
    heists.save(request.db, heist, request.now)
    if turned and heist.routed:
        reveal_rows(request, heist)
    repaints.of_heist(request, heist, was=was)


def status_changed(before: Lock, after: Lock) -> bool:
    """Whether the lock has ended or been removed, or has come back from that."""
    return (before.game.public.ending, before.removed) != (after.game.public.ending, after.removed)

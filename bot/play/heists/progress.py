"""What a tap on one of its locks means for a heist: its meter, its reach, and perhaps its end."""

from msgspec.structs import replace

from bot.play.heists.ending import close
from bot.play.heists.loading import run_of, survey
from bot.play.locks.views import board_of, heist_cards
from bot.play.request import Outcome, Request
from bot.rules.heist.run import Run
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import heists

_KEPT_UP_TO_DATE = 2
"""Of the cards that have ended, besides the newest. Each is one more edit whenever a way comes or goes."""


def follow_tap(
    request: Request, was: Heist, heist: Heist, before: Lock, after: Lock
) -> tuple[Heist, Run | None, Outcome]:
    """`after` is saved already. The outcome has all but its own card. The run is given if it had to be loaded."""
    turned = (before.game.public.ending, before.removed) != (after.game.public.ending, after.removed)
    if heist == was and not turned:
        return heist, None, Outcome()
    if turned and heist.routed and not after.in_play:
        heist = replace(heist, ended_lately=tuple(dict.fromkeys((after.id, *heist.ended_lately)))[:_KEPT_UP_TO_DATE])
    if heist.stage != "running":
        heist, closed = close(request, heist, "alarm" if heist.guards == "alarm" else "last row", but=after.id)
        return heist, None, closed
    heists.save(request.db, heist, request.now)
    run = (survey if heist.routed else run_of)(request, heist) if turned else None
    return heist, run, Outcome(others=heist_cards(request, heist, after.id, was=was, run=run), cards=board_of(heist))

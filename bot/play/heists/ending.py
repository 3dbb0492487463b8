"""Ending a heist, and taking that back."""

from msgspec.structs import replace

from bot.play import repaints
from bot.play.heists.arrivals import catch_up, check_free
from bot.play.heists.closing import close
from bot.play.heists.loading import reveal_rows, run_of
from bot.play.heists.planning import check_none_running, is_gm, is_in_charge, running, stored
from bot.play.heists.views import heist_map
from bot.play.locks.clues import give_owed
from bot.play.request import Request
from bot.rules.effects import Leaving, PostCard, Resumed
from bot.rules.heist.run import Run
from bot.rules.heist.state import Heist
from bot.rules.heist.views import HeistMap
from bot.rules.refusals import Refusal
from bot.store import heists, tallies
from bot.words import msg


def end(request: Request) -> None:
    heist = running(request)
    if not is_in_charge(request, heist) and not (heist.solo and request.caller.manages_server):
        raise Refusal(
            msg(
                "Only whoever runs this heist can end it. If they have gone, an admin can use {command}.",
                command="/heist end" if heist.solo else "/gm takeover",
            )
        )
    run = run_of(request, heist)
    if heist.solo and run.holding:
        close(request, heist, "caught")
    elif heist.solo and run.on_leaving:
        _set_out(request, run)
    else:
        close(request, heist, "ended", unseen=request.user != heist.gm)


def before_leaving(request: Request, heist_id: int) -> HeistMap:
    return heist_map(request, _may_leave(request, heist_id))


def leave(request: Request, heist_id: int) -> bool:
    """False if something stands between the crew and the street."""
    run = run_of(request, _may_leave(request, heist_id))
    if run.on_leaving:
        _set_out(request, run)
    else:
        close(request, run.heist, "left")
    return not run.on_leaving


def _set_out(request: Request, run: Run) -> None:
    heists.save(request.db, replace(run.heist, leaving=True), request.now)
    request.owe(Leaving(run.heist.id))
    catch_up(request, run.heist.id)


def resume(request: Request, heist_id: int) -> None:
    heist = stored(request, heist_id)
    if not is_gm(request, heist):
        raise Refusal(msg("Only this heist's GM, and their co-GMs, can resume it."))
    if heist.stage in ("draft", "running") and not heist.leaving:
        raise Refusal(msg("That heist is under way already."))
    if not heist.leaving:
        check_none_running(request)
    heist = replace(heist, stage="running", ending=None, leaving=False)
    heists.save(request.db, heist, request.now)
    reveal_rows(request, heist)  # Its locks may have been played meanwhile.
    request.owe(Resumed(heist.id))
    repaints.of_heist(request, heist)
    if heist.routed:
        request.owe(PostCard(heist.id, "board"))
    give_owed(request, heist)
    catch_up(request, heist.id)


def _may_leave(request: Request, heist_id: int) -> Heist:
    heist = stored(request, heist_id)
    if heist.stage != "running":
        raise Refusal(msg("That heist is over already. /heist status shows how it went."))
    if not run_of(request, heist).may_leave:
        raise Refusal(msg("This heist ends when whoever runs it uses /heist end."))
    check_free(run_of(request, heist))
    if not is_in_charge(request, heist):
        if heist.rule.pace == "gm":
            raise Refusal(msg("In this heist the GM decides when the crew leaves."))
        if not tallies.has_played_heist(request.db, request.user, heist.id):
            raise Refusal(msg("Only someone who has played in this heist can take the crew out of it."))
    return heist

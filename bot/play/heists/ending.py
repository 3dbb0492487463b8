"""Ending a heist, and taking that back."""

from msgspec.structs import replace

from bot.play import dms, repaints
from bot.play.heists.daily_record import note_ending
from bot.play.heists.loading import reveal_rows, run_of
from bot.play.heists.planning import check_none_running, is_gm, is_in_charge, running, stored
from bot.play.heists.views import heist_map
from bot.play.locks.rulings import record_final
from bot.play.locks.views import recap
from bot.play.request import Request
from bot.rules import events
from bot.rules.effects import Finished, PostCard, Resumed
from bot.rules.heist.state import Heist, Why
from bot.rules.heist.views import HeistMap
from bot.rules.lock import with_ending
from bot.rules.refusals import Refusal
from bot.store import heists, locks, makes, tallies
from bot.store.makes import Maker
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
    close(request, heist, "ended", unseen=request.user != heist.gm)


def before_leaving(request: Request, heist_id: int) -> HeistMap:
    return heist_map(request, _may_leave(request, heist_id))


def leave(request: Request, heist_id: int) -> None:
    close(request, _may_leave(request, heist_id), "left")


def resume(request: Request, heist_id: int) -> None:
    heist = stored(request, heist_id)
    if not is_gm(request, heist):
        raise Refusal(msg("Only this heist's GM, and their co-GMs, can resume it."))
    if heist.stage in ("draft", "running"):
        raise Refusal(msg("That heist is under way already."))
    check_none_running(request)
    heist = replace(heist, stage="running", ending=None)
    heists.save(request.db, heist, request.now)
    reveal_rows(request, heist)  # Its locks may have been played meanwhile.
    request.owe(Resumed(heist.id))
    repaints.of_heist(request, heist)
    if heist.routed:
        request.owe(PostCard(heist.id, "board"))


def close(request: Request, heist: Heist, why: Why, *, unseen: bool = False) -> None:
    """A GM's locks stay playable on their own. A solo heist's end with it, or are removed `unseen`."""
    heist = reveal_rows(request, heist).finished(why)
    heists.save(request.db, heist, request.now)
    repaints.of_heist(request, heist)
    for lock in locks.in_play(request.db, heist.channel):
        if heist.solo and lock.heist == heist.id:
            if unseen and not heist.day:
                record_final(request, replace(lock, removed=True), events.Ruled("remove"))
            else:
                lock = replace(lock, game=with_ending(lock.game, "abandoned"))
                record_final(request, lock, events.LeftBehind(), events.Ended("abandoned"))
    if heist.own_makes:
        makes.delete_all(request.db, Maker(heist.gm, heist.place, solo=True, run=heist.id))
    if heist.counts:
        note_ending(request, recap(request, heist))
    request.owe(Finished(heist.id))
    dms.to_gm(request, heist, "finished", heist=heist.id)


def _may_leave(request: Request, heist_id: int) -> Heist:
    heist = stored(request, heist_id)
    if heist.stage != "running":
        raise Refusal(msg("That heist is over already. /heist status shows how it went."))
    if not run_of(request, heist).may_leave:
        raise Refusal(msg("This heist ends when whoever runs it uses /heist end."))
    if not is_in_charge(request, heist):
        if heist.rule.pace == "gm":
            raise Refusal(msg("In this heist the GM decides when the crew leaves."))
        if not tallies.has_played_heist(request.db, request.user, heist.id):
            raise Refusal(msg("Only someone who has played in this heist can take the crew out of it."))
    return heist

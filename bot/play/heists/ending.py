"""Ending a heist, and taking that back."""

from msgspec.structs import replace

from bot.play.heists.daily_record import note_ending
from bot.play.heists.loading import run_of, survey
from bot.play.heists.planning import check_none_running, is_gm, is_in_charge, running, stored
from bot.play.heists.views import heist_map
from bot.play.locks.decrees import record_final
from bot.play.locks.views import board_of, heist_cards, recap, view, wanted_dms
from bot.play.request import Outcome, Request
from bot.rules import events
from bot.rules.effects import PostCard, Resumed
from bot.rules.heist.state import Heist, Why
from bot.rules.heist.views import HeistMap
from bot.rules.lock import with_ending
from bot.rules.refusals import Refusal
from bot.rules.views import Dm
from bot.store import heists, locks, makes, tallies
from bot.store.makes import Maker


def end(request: Request) -> Outcome:
    heist = running(request)
    if not is_in_charge(request, heist) and not (heist.solo and request.caller.manages_server):
        instead = "an admin can use /heist end" if heist.solo else "an admin can use /gm takeover"
        raise Refusal(f"Only whoever runs this heist can end it. If they have gone, {instead}.")
    return close(request, heist, "ended", unseen=request.user != heist.gm)[1]


def before_leaving(request: Request, heist_id: int) -> HeistMap:
    return heist_map(request, _may_leave(request, heist_id))


def leave(request: Request, heist_id: int) -> Outcome:
    return close(request, _may_leave(request, heist_id), "left")[1]


def resume(request: Request, heist_id: int) -> Outcome:
    heist = stored(request, heist_id)
    if not is_gm(request, heist):
        raise Refusal("Only this heist's GM, and their co-GMs, can resume it.")
    if heist.stage in ("draft", "running"):
        raise Refusal("That heist is under way already.")
    check_none_running(request)
    heist = replace(heist, stage="running", ending=None)
    heists.save(request.db, heist, request.now)
    survey(request, heist)  # Its locks may have been played meanwhile.
    board = (PostCard(heist.id, "board"),) if heist.routed else ()
    return Outcome(news=(Resumed(heist.id),), others=heist_cards(request, heist), cards=board)


def close(
    request: Request, heist: Heist, why: Why, *, but: int | None = None, unseen: bool = False
) -> tuple[Heist, Outcome]:
    """A GM's locks stay playable on their own. A solo heist's end with it, or are removed `unseen`."""
    heist = survey(request, heist).finished(why)
    heists.save(request.db, heist, request.now)
    left = []
    for lock in locks.in_play(request.db, heist.channel):
        if heist.solo and lock.heist == heist.id:
            if unseen and not heist.day:
                left.append(record_final(request, replace(lock, removed=True), events.Ruled("remove")))
            else:
                lock = replace(lock, game=with_ending(lock.game, "abandoned"))
                left.append(record_final(request, lock, events.LeftBehind(), events.Ended("abandoned")))
    if heist.own_makes:
        makes.delete_all(request.db, Maker(heist.gm, heist.place, solo=True, run=heist.id))
    cards = {each.id: each for each in (*heist_cards(request, heist, but), *(view(request, lock) for lock in left))}
    story = recap(request, heist)
    note_ending(request, story)
    dms = wanted_dms(request, heist, Dm(heist.gm, "finished", heist=heist))
    return heist, Outcome(others=tuple(cards.values()), cards=board_of(heist), recap=story, letters=dms)


def _may_leave(request: Request, heist_id: int) -> Heist:
    heist = stored(request, heist_id)
    if heist.stage != "running":
        raise Refusal("That heist is over already. /heist status shows how it went.")
    if not run_of(request, heist).may_leave:
        raise Refusal("This heist ends when whoever runs it uses /heist end.")
    if not is_in_charge(request, heist):
        if heist.rule.pace == "gm":
            raise Refusal("In this heist the GM decides when the crew leaves.")
        if not tallies.has_played_heist(request.db, request.user, heist.id):
            raise Refusal("Only someone who has played in this heist can take the crew out of it.")
    return heist

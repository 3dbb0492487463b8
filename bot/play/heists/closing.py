"""The end of a heist, however it comes."""

from msgspec.structs import replace

from bot.play import dms, repaints
from bot.play.campaigns.results import note_job
from bot.play.heists.daily_record import note_ending
from bot.play.heists.loading import reveal_rows
from bot.play.locks.rulings import record_final
from bot.play.locks.views import recap
from bot.play.request import Request
from bot.rules import events
from bot.rules.effects import Finished
from bot.rules.heist.state import Heist, Why
from bot.rules.lock import with_ending
from bot.store import heists, locks, makes
from bot.store.makes import Maker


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
    if heist.campaign:
        note_job(request, recap(request, heist))
    elif heist.own_makes:
        makes.delete_all(request.db, Maker(heist.gm, heist.place, solo=True, run=heist.id))
    if heist.counts:
        note_ending(request, recap(request, heist))
    request.owe(Finished(heist.id))
    dms.to_gm(request, heist, "finished", heist=heist.id)

"""Posting a lock afresh, shut, in place of itself."""

from msgspec.structs import replace

from bot.play import dms, limits, repaints
from bot.play.locks import capacity
from bot.play.locks.makes import take_notes
from bot.play.locks.rulings import record_final
from bot.play.request import Request
from bot.rules import events
from bot.rules.effects import PostCard, Repaint
from bot.rules.games import game_of
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import heists, locks, log, plans, records


def relock(request: Request, old: Lock) -> Lock:
    """The caller has checked that the asker has its controls. Noise made and favours spent stay so."""
    db = request.db
    capacity.check_room_to_store(request, 1, old.gm)
    if not old.in_play:
        capacity.check_room_in_play(request)
    new = Lock(
        id=records.next_id(db, "locks", request.caller.interaction),
        place=old.place,
        channel=old.channel,
        notebook=old.notebook,
        gm=old.gm,
        solo=False,
        spec=old.spec,
        game=game_of(old.game).start(old.spec.design, request.book, request.dice)[1],
        picker=old.picker,
        make=old.make,
        make_owner=old.make_owner,
        heist=old.heist,
        position=old.position,
    )
    locks.add(db, new, request.now)
    new = record_final(request, new, events.Ruled("relock"))
    gone = _retire(request, old, new)
    take_notes(request, new)
    request.owe(PostCard(new.id), Repaint(gone.id))
    repaints.of_asks(request, old, gone)
    if was := heists.load(db, old.heist):
        repaints.of_heist(request, _take_its_row(request, was, old, new), was=was)
    dms.to_gm(request, new, "posted", lock=new.id)
    return new


def _retire(request: Request, old: Lock, new: Lock) -> Lock:
    """It stays in its heist, as any removed lock does, so that what the players did on it still counts."""
    gone = replace(old, removed=True, relocked_as=new.id)
    log.bar_undo(request.db, old.id)
    if not limits.log_is_full(old):
        return record_final(request, gone, events.Ruled("relock"))
    locks.save(request.db, gone, request.now)
    return gone


def _take_its_row(request: Request, heist: Heist, old: Lock, new: Lock) -> Heist:
    """A chain goes on from where the crew has got to, even if an earlier lock is shut again."""
    if row := plans.of_lock(request.db, old.id):
        plans.save_row(request.db, heist.id, replace(row, lock=new.id))
    heist = replace(
        heist,
        newest=new.id if heist.newest == old.id else heist.newest,
        ended_lately=tuple(each for each in heist.ended_lately if each != old.id),
    )
    # One that is over must not pass for the channel's latest.
    heists.save(request.db, heist, request.now if heist.stage == "running" else heists.touched(request.db, heist.id))
    return heist

"""The GM's controls on one lock. Each checks who is asking when it is used."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.play import limits
from bot.play.heists.loading import run_of
from bot.play.heists.planning import as_keyed_now, is_gm
from bot.play.heists.progress import follow_tap
from bot.play.locks import capacity
from bot.play.locks.decrees import record_final
from bot.play.locks.finding import Tapped, Typed, Which, candidates, find, find_current, is_stale
from bot.play.locks.recording import record, running_heist
from bot.play.locks.relocking import relock
from bot.play.locks.views import cards_of_player, picks_elsewhere, requests_of, secrets, view
from bot.play.request import Outcome, Request
from bot.rules import events
from bot.rules.effects import AlarmCalledOff, Repaint
from bot.rules.events import Entry
from bot.rules.games import game_of
from bot.rules.heist.state import Heist, change_noise
from bot.rules.lock import Lock, restored, with_ending
from bot.rules.refusals import Refusal
from bot.rules.status import OPENED
from bot.rules.taps import Control
from bot.rules.typed import as_spelt, name_key
from bot.rules.views import GmView, LockView, WaitingRow
from bot.store import asks, heists, log, thieves

Panel = GmView | LockView
"""A solo lock's panel shows only what the table sees."""


def look(request: Request, which: Which) -> Panel:
    return _panel(request, _controlled(request, which))


def waiting_row(request: Request, which: Which) -> WaitingRow | None:
    """The row that the heist's GM means by that name, unless they mean a lock. Others learn nothing of the rows."""
    heist = heists.running(request.db, request.channel)
    if not isinstance(which, Typed) or not (key := name_key((which.name or "")[:200])):
        return None
    if heist is None or not is_gm(request, heist):
        return None
    here, rows = candidates(request, which), run_of(request, heist).unposted
    key = name_key(as_spelt(key, [*(lock.spec.name for lock in here), *(row.spec.name for row in rows)]))
    called = [lock for lock in here if key in (str(lock.id), name_key(lock.spec.name))]
    if any(lock.in_play or key == str(lock.id) for lock in called):
        return None
    found = [row for row in rows if name_key(row.spec.name) == key][:1]
    if not (found or called or any(lock.in_play and key in name_key(lock.spec.name) for lock in here)):
        found = [row for row in rows if key in name_key(row.spec.name)]
    if len(found) != 1:
        return None
    return WaitingRow(heist, replace(found[0], spec=as_keyed_now(request, found[0].spec, found[0].author)))


def use(request: Request, which: Tapped, control: Control) -> tuple[Panel, Outcome]:
    lock = _controlled(request, which)
    if lock.solo and control != "remove":
        raise Refusal("A solo lock has no GM. It can only be removed.")
    if (heist := heists.load(request.db, lock.heist)) and heist.day:
        raise Refusal("A lock of the daily heist can't be removed. To leave it shut, tap More and then Give up.")
    if lock.id != which.lock or is_stale(lock, which):
        return _panel(request, lock), Outcome(stale=True)
    if control == "relock" and not lock.removed:
        new, outcome = relock(request, lock)
        return _panel(request, new), outcome
    if lock.revision >= limits.TAPS_A_LOCK and (control not in ("open", "remove")):
        raise Refusal(
            f"This lock has had {limits.TAPS_A_LOCK:,} taps, which is all that a log holds. Open or remove it."
        )
    outcome = _undo(request, lock) if control == "undo" else _change(request, lock, control)
    return _panel(request, find(request, which)), outcome


def _controlled(request: Request, which: Which) -> Lock:
    lock = find_current(request, which)
    if lock.solo:
        if request.user != lock.gm and not request.caller.manages_server:
            raise Refusal("This is a solo lock: it has no GM, and nobody can see its secrets.")
    elif not request.acts_for(lock.gm):
        raise Refusal("Only this lock's GM, and their co-GMs, can use the GM's panel.")
    return lock


def _panel(request: Request, lock: Lock) -> Panel:
    if lock.solo:
        return view(request, lock)
    last = log.last_undoable(request.db, lock.id)
    return replace(secrets(request, lock, request.user), can_undo=last.entry if last else None)


def _change(request: Request, lock: Lock, control: Control) -> Outcome:
    game = lock.game
    if lock.removed:
        raise Refusal("That lock has been removed.")
    if control == "remove":
        return record(request, lock, replace(lock, removed=True), [events.Ruled("remove")])
    if control == "open":
        if game.public.ending in OPENED:
            raise Refusal("That lock is open already.")
        opened = replace(lock, game=with_ending(game, "open"))
        return record(request, lock, opened, [events.Ruled("open"), events.Ended(opened.game.public.ending or "open")])
    if control in ("rule-out", "tell") and lock.make and not request.acts_for(lock.make_owner):
        raise Refusal("This lock is of another GM's make, and a hint would give its combination away.")
    game, happened = game_of(game).overrule(game, control, request.dice)
    after = replace(lock, game=game)
    if after.in_play and not lock.in_play:
        capacity.check_room_in_play(request)
    return record(request, lock, after, happened)


def _undo(request: Request, lock: Lock) -> Outcome:
    last = log.last_undoable(request.db, lock.id)
    if last is None:
        raise Refusal("There is no tap left to undo.")
    before = last.before
    after = restored(lock, before)
    if after.in_play and not lock.in_play:
        capacity.check_room_in_play(request)
    thief = thieves.load(request.db, before.thief)
    if thief and before.kit_before and thief.kit == before.kit_after:
        thieves.save(request.db, replace(thief, kit=before.kit_before), request.now)
    others = cards_of_player(request, last.entry.by.id, picks_only=True, but=lock.id) if thief else ()
    log.mark_undone(request.db, lock.id, last.revision)
    after, follows = record_final(request, after, events.Ruled("undo")), Outcome()
    if was := running_heist(request, lock) or _resumable(request, lock):
        heist = change_noise(was, -before.heist_noise)[0]
        heist = replace(heist, favours_spent=heist.favours_spent - before.favours)
        called_off = was.guards == "alarm" != heist.guards
        if called_off or events.Alarm() in last.entry.events:
            heist = replace(heist, alarm_sounded=heist.guards == "alarm")
        if was.stage == "running":
            *_, follows = follow_tap(request, was, heist, lock, after)
        else:
            heists.save(request.db, heist, request.now)
        follows = replace(follows, news=(AlarmCalledOff(heist.id, heist.noise),) if called_off else ())
    others = tuple({each.id: each for each in others + follows.others}.values())
    elsewhere = picks_elsewhere(request, last.entry.by.id, thief.id) if thief else ()
    cards = dict.fromkeys(
        (*follows.cards, *elsewhere, *requests_of(request, lock, after), *_undo_requests(request, last.entry))
    )
    return replace(follows, lock=view(request, after), others=others, cards=tuple(cards))


def _resumable(request: Request, lock: Lock) -> Heist | None:
    """Its heist, if that was the last to end here. What Undo gives back counts again after Resume."""
    heist = heists.latest(request.db, lock.channel)
    return heist if heist and heist.id == lock.heist else None


def _undo_requests(request: Request, undone: Entry) -> Iterator[Repaint]:
    """An answer that is taken back leaves its request waiting, on a card that has its buttons again."""
    for event in undone.events:
        if isinstance(event, events.Asked | events.Ruled) and event.ask:
            asked = isinstance(event, events.Asked)
            asks.set_state(request.db, event.ask, "undone" if asked else "waiting")
            yield Repaint(event.ask, "ask", or_post=not asked)

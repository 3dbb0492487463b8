"""The GM's controls on one lock. Each checks who is asking when it is used."""

from msgspec.structs import replace

from bot.play import limits
from bot.play.finding import Tapped, Which, find, is_stale
from bot.play.recording import record, record_final, running_heist
from bot.play.showing import heist_cards, secrets, view
from bot.play.visit import Outcome, Visit
from bot.rules import events
from bot.rules.combination import moves as combination
from bot.rules.combination.dial import CombinationLock, Edge
from bot.rules.combination.difficulty import takes_edge
from bot.rules.heist import change_noise
from bot.rules.lock import Lock, restored, with_ending
from bot.rules.refusals import Refusal
from bot.rules.taps import Control
from bot.rules.views import GmView, LockView
from bot.store import heists, log, thieves

Panel = GmView | LockView
"""A solo lock's panel shows only what the table sees."""


def look(visit: Visit, which: Which) -> Panel:
    return _panel(visit, _controlled(visit, which))


def use(visit: Visit, which: Tapped, control: Control) -> tuple[Panel, Outcome]:
    lock = _controlled(visit, which)
    if lock.solo and control != "remove":
        raise Refusal("A solo lock has no GM. It can only be removed.")
    if is_stale(lock, which):
        return _panel(visit, lock), Outcome(stale=True)
    if lock.revision >= limits.TAPS_A_LOCK and (control not in ("open", "remove")):
        raise Refusal(
            f"This lock has had {limits.TAPS_A_LOCK:,} taps, which is all that a log holds. Open or remove it."
        )
    outcome = _undo(visit, lock) if control == "undo" else _change(visit, lock, control)
    return _panel(visit, find(visit, which)), outcome


def _controlled(visit: Visit, which: Which) -> Lock:
    lock = find(visit, which)
    if lock.solo:
        if visit.user != lock.gm and not visit.caller.manages_server:
            raise Refusal("This is a solo lock: it has no GM, and nobody can see its secrets.")
    elif not visit.acts_for(lock.gm):
        raise Refusal("Only this lock's GM, and their co-GMs, can use the GM's panel.")
    return lock


def _panel(visit: Visit, lock: Lock) -> Panel:
    if lock.solo:
        return view(visit, lock)
    last = log.last_undoable(visit.db, lock.id)
    return replace(secrets(visit, lock, visit.user), can_undo=last.entry if last else None)


def _change(visit: Visit, lock: Lock, control: Control) -> Outcome:
    game = lock.game
    if lock.removed:
        raise Refusal("That lock has been removed.")
    if control == "remove":
        return record(visit, lock, replace(lock, removed=True), [events.Ruled("remove")])
    if control == "open":
        if game.public.ending == "open":
            raise Refusal("That lock is open already.")
        opened = replace(lock, game=with_ending(game, "open"))
        return record(visit, lock, opened, [events.Ruled("open"), events.Ended("open")])
    if not isinstance(game, CombinationLock):
        raise Refusal("That control is for combination locks.")
    match control:
        case "unjam":
            game = combination.unjam(game)
            limits.check_room_in_play(visit)
            return record(visit, lock, replace(lock, game=game), [events.Ruled("unjam")])
        case "rule-out" | "tell":
            if lock.make and not visit.acts_for(lock.make_owner):
                raise Refusal("This lock is of another GM's make, and a hint would give its combination away.")
            game, shown = combination.hint(game, control, visit.dice)
            return record(visit, lock, replace(lock, game=game), [events.Ruled("hint"), *shown])
    return _toggle_edge(visit, lock, game, "advantage" if control == "advantage" else "disadvantage")


def _toggle_edge(visit: Visit, lock: Lock, game: CombinationLock, edge: Edge) -> Outcome:
    dial = game.public
    if dial.version or dial.ending or not takes_edge(dial.rule.difficulty):
        raise Refusal(f"{edge.capitalize()} can be given only before the start, on a DC or a test.")
    rule = replace(dial.rule, edge=None if dial.rule.edge == edge else edge)
    return record(
        visit, lock, replace(lock, game=combination.changed(game, rule=rule)), [events.Ruled("edge", rule.edge)]
    )


def _undo(visit: Visit, lock: Lock) -> Outcome:
    last = log.last_undoable(visit.db, lock.id)
    if last is None:
        raise Refusal("There is no tap left to undo.")
    before = last.before
    after = restored(lock, before)
    if after.in_play and not lock.in_play:
        limits.check_room_in_play(visit)
    thief = thieves.load(visit.db, before.thief)
    if thief and before.kit_before and thief.kit == before.kit_after:
        thieves.save(visit.db, replace(thief, kit=before.kit_before), visit.now)
    others: tuple[LockView, ...] = ()
    if before.heist_noise and (heist := running_heist(visit, lock)):
        heist = change_noise(heist, -before.heist_noise)[0]
        if events.Alarm() in last.entry.events:
            heist = replace(heist, alarm_sounded=heist.guards == "alarm")
        heists.save(visit.db, heist, visit.now)
        others = heist_cards(visit, heist, but=lock.id)
    log.mark_undone(visit.db, lock.id, last.revision)
    return Outcome(view(visit, record_final(visit, after, events.Ruled("undo"))), others=others)

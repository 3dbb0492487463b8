"""Release 1.0.0's functions gave an Outcome. Today's owe effects, from which one is made."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.play import outbox
from bot.play.locks import views as lock_views
from bot.play.locks.results import Moved, Refused, Stale
from bot.play.request import Request
from bot.rules.effects import AlarmSounded, Begun, Finished, OwedEffect, PostCard, Repaint, SendDm
from bot.rules.heist.recap import Recap
from bot.rules.heist.state import Heist
from bot.rules.refusals import Refusal
from bot.rules.thief import Kit
from bot.rules.views import Dm, LockView
from bot.store import heists, locks, log

P = ParamSpec("P")
T = TypeVar("T")


class Outcome(Struct, frozen=True):
    lock: LockView | None = None
    stale: bool = False
    refusal: Refusal | None = None
    kit: Kit | None = None
    posted: LockView | None = None
    others: tuple[LockView, ...] = ()
    began: Heist | None = None
    alarm: Heist | None = None
    recap: Recap | None = None
    letters: tuple[Dm, ...] = ()
    rest: tuple[OwedEffect, ...] = ()
    """The effects that release 1.0.0 had no field for."""


def with_outcome(
    step: Callable[Concatenate[Request, P], T], as_released: Callable[[T, Outcome], Any] = lambda *both: both
) -> Callable[..., Any]:
    """`as_released` makes what the old function gave, from what `step` gives and its outcome."""

    @functools.wraps(step)
    def call(request: Request, *args: P.args, **kwargs: P.kwargs) -> Any:
        request = replace(request, owed=[])
        result = step(request, *args, **kwargs)
        outcome = functools.reduce(functools.partial(_adding, request), outbox.in_order(request.owed), Outcome())
        return as_released(result, _telling(outcome, result))

    return call


def only_outcome(step: Callable[Concatenate[Request, P], Any]) -> Callable[..., Any]:
    return with_outcome(step, lambda _, outcome: outcome)


def whole_recap(request: Request, recap: Recap) -> Recap:
    whole = (replace(lock, entries=log.newest(request.db, lock.id)) for lock in recap.locks)
    return replace(recap, locks=tuple(whole))


def views_of(request: Request, *lock_ids: int) -> tuple[LockView, ...]:
    return tuple(lock_views.view(request, lock) for each in lock_ids if (lock := locks.load(request.db, each)))


def owe(request: Request, outcome: Outcome) -> None:
    """All but the card of the lock that was acted on."""
    request.owe(*_effects(outcome, repaints=request.caller.has_bot or not outcome.lock))
    outbox.save(request)


def _adding(request: Request, outcome: Outcome, effect: OwedEffect) -> Outcome:
    match effect:
        case Repaint(lock, "lock", True, 0):
            return replace(outcome, lock=views_of(request, lock)[0])
        case Repaint(lock, "lock", False, 0):
            return replace(outcome, others=outcome.others + views_of(request, lock))
        case PostCard(lock, "lock"):
            return replace(outcome, posted=views_of(request, lock)[0])
        case Begun(heist):
            return replace(outcome, began=heists.load(request.db, heist))
        case AlarmSounded(heist):
            return replace(outcome, alarm=heists.load(request.db, heist))
        case Finished(heist) if ended := heists.load(request.db, heist):
            return replace(outcome, recap=whole_recap(request, lock_views.recap(request, ended)))
        case SendDm() if dm := outbox.dm_owed(request, effect):
            return replace(outcome, letters=(*outcome.letters, dm))
    return replace(outcome, rest=(*outcome.rest, effect))


def _telling(outcome: Outcome, result: object) -> Outcome:
    match result:
        case Moved(lock):
            return replace(outcome, lock=lock)
        case Refused(lock, refusal, kit):
            return replace(outcome, lock=lock, refusal=refusal, kit=kit)
        case Stale(lock, taken):
            others = tuple(each for each in outcome.others if each.id != lock.id)
            return replace(outcome, lock=lock, stale=True, refusal=taken, others=others)
    return outcome


def _effects(outcome: Outcome, *, repaints: bool) -> Iterator[OwedEffect]:
    if outcome.began:
        yield Begun(outcome.began.id)
    if outcome.posted:
        yield PostCard(outcome.posted.id)
    if outcome.alarm:
        yield AlarmSounded(outcome.alarm.id, outcome.alarm.noise)
    if outcome.recap:
        yield Finished(outcome.recap.heist.id)
    for dm in outcome.letters:
        yield SendDm(dm.to, dm.about, *(each.id if each else None for each in (dm.view, dm.heist, dm.ask, dm.by)))
    yield from (Repaint(lock.id) for lock in outcome.others if repaints)
    yield from outcome.rest

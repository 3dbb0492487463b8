"""Gathering what the table may see of a run: on a lock's card, and on the board."""

from bot.play.heists.loading import run_of
from bot.play.locks.forcing import to_force
from bot.play.request import Request
from bot.rules.combination.solver import ANY
from bot.rules.games import game_of
from bot.rules.heist.loot_dice import as_rolled
from bot.rules.heist.plan import PlanRow
from bot.rules.heist.run import Run, row_status
from bot.rules.heist.state import Heist
from bot.rules.heist.views import HeistMap, RowView, Way, key_of, seen_spots
from bot.rules.lock import Lock
from bot.rules.status import OPENED, is_shut
from bot.store import gms, heists, locks, makes, names, plans
from bot.store.makes import Maker

WAYS_ON_A_CARD = 4
"""One more than it has room for, so that it can say that there are more."""


def maker_of(heist: Heist, row: PlanRow) -> Maker:
    return Maker(row.author, heist.place, heist.solo, heist.id if heist.own_makes else 0)


def row_view(request: Request, lock: Lock, heist: Heist) -> RowView:
    """A lock in play reads only its own row and its key's, so that a tap costs the same in any plan."""
    if lock.in_play:
        links = plans.links_of(request.db, lock.id)
        return RowView(links.goal and heist.routed, _has_key(request, heist, links.key))
    row = plans.of_lock(request.db, lock.id)
    if row is None:
        return RowView()
    run = run_of(request, heist)
    opened = not lock.removed and lock.game.public.ending in OPENED
    onward = heist.stage == "running" and lock.id in shows_ways(heist)
    no_way = onward and heist.routed and run.time_to_leave and not run.goals_open
    return RowView(
        row.goal and heist.routed,
        loot=as_rolled(row.loot, row.loot_rolls, with_dice=True) if opened else "",
        key_found=key_of(run, row) if opened and row in run.keys else None,
        onward=onward,
        ways=_ways(request, run, WAYS_ON_A_CARD) if onward and heist.routed else (),
        leave=onward and run.time_to_leave,
        needs_gm=onward and _needs_gm(run),
        goals_open=onward and run.goals_open,
        to_force=next((each for each in to_force(request, run) if each.lock != lock.id), None) if no_way else None,
        key_stuck=heist.stage == "running" and run.has_key(row) and is_shut(lock.game.public.status),
    )


def shows_ways(heist: Heist) -> tuple[int, ...]:
    """The locks whose cards, once they have ended, offer the way on."""
    return tuple(dict.fromkeys(filter(None, (heist.newest, *(heist.ended_lately if heist.routed else ())))))


def crew_has_key(request: Request, lock: Lock) -> bool:
    heist = heists.load(request.db, lock.heist)
    return heist is not None and _has_key(request, heist, plans.links_of(request.db, lock.id).key)


def heist_map(request: Request, heist: Heist) -> HeistMap:
    run, running = run_of(request, heist), heist.stage == "running"
    settings = gms.settings_in(request.db, heist.place, heist.gm, heist)
    return HeistMap(
        heist.public,
        seen_spots(run),
        _ways(request, run) if running else (),
        tuple((row.lock, row.spec.title) for row in run.reached if row.lock and row in run.in_play),
        tuple(key for row in run.keys if (key := key_of(run, row))),
        heist.ending.haul if heist.ending else run.haul,
        run.goals_open,
        _needs_gm(run),
        settings.pictures,
        heist.board,
        settings.assist,
        tuple((each.lock, each.name) for each in to_force(request, run)),
        _at_work(request, run),
    )


def _at_work(request: Request, run: Run) -> tuple[tuple[str, str], ...]:
    found = filter(None, (locks.load(request.db, row.lock) for row in run.in_play if row.lock))
    return tuple(
        (names.called(request.db, lock.place, lock.channel, lock.holder) if lock.holder else "", lock.spec.title)
        for lock in found
    )


def _needs_gm(run: Run) -> bool:
    return bool(run.for_gm) and not run.ways and not run.in_play


def _has_key(request: Request, heist: Heist, key: int | None) -> bool:
    holder_id = plans.lock_of(request.db, heist.id, key) if key else None
    holder = locks.load(request.db, holder_id) if holder_id else None
    return (
        holder is not None and row_status(holder.game.public.status, removed=holder.removed, solo=heist.solo) in OPENED
    )


def _ways(request: Request, run: Run, most: int | None = None) -> tuple[Way, ...]:
    return tuple(
        Way(
            row.seen,
            row.spec.title,
            game_of(row.spec.design).from_outside(row.spec.design),
            _knows_make(request, run.heist, row),
            run.has_key(row),
            row.goal,
        )
        for row in run.ways[:most]
    )


def _knows_make(request: Request, heist: Heist, row: PlanRow) -> bool:
    design = row.spec.of_a_make
    make = makes.find(request.db, maker_of(heist, row), design.make) if design else None
    if make is None or not gms.settings_in(request.db, heist.place, heist.gm, heist).notebook:
        return False
    return makes.notes(request.db, heist.notebook or heist.channel, make.id) not in (None, ANY)

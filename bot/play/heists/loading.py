"""A heist's run, as it stands in the store."""

from bot.play.request import Request
from bot.rules.heist.run import Run, row_status
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import heists, locks, plans


def running_heist(request: Request, lock: Lock) -> Heist | None:
    heist = heists.load(request.db, lock.heist)
    return heist if heist and heist.stage == "running" else None


def run_of(request: Request, heist: Heist) -> Run:
    rows, posted = plans.load(request.db, heist.id), locks.statuses_in_heist(request.db, heist.id)
    statuses = {
        row.id: row_status(posted[row.lock][0], removed=posted[row.lock][1], solo=heist.solo)
        for row in rows
        if row.lock in posted
    }
    return Run(heist, rows, statuses)


def reveal_rows(request: Request, heist: Heist) -> Run:
    """After anything that may have brought rows in reach: gives those their public numbers."""
    run = run_of(request, heist)
    seen = {row.id: row for row in run.newly_seen()}
    for row in seen.values():
        plans.save_row(request.db, heist.id, row)
    return Run(heist, tuple(seen.get(row.id, row) for row in run.all_rows), run.statuses) if seen else run

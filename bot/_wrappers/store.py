from collections.abc import Iterable

from msgspec import Struct

from bot.rules.heist import plan
from bot.rules.heist.plan import PlanRow
from bot.store import plans
from bot.store.database import Transaction


class Waiting(Struct, frozen=True):
    id: int
    author: int
    row: PlanRow
    heist: int = 0


def add_waiting(db: Transaction, heist: int, author: int, rows: Iterable[PlanRow]) -> None:
    plans.save(db, heist, plan.joined(plans.load(db, heist), tuple(rows), author))


def waiting(db: Transaction, heist: int, limit: int = -1) -> list[Waiting]:
    rows = plan.waiting(plans.load(db, heist))[: None if limit < 0 else limit]
    return [Waiting(row.id, row.author, row, heist) for row in rows]


def delete_waiting(db: Transaction, waiting: Waiting) -> None:
    plans.save(db, waiting.heist, tuple(row for row in plans.load(db, waiting.heist) if row.id != waiting.id))

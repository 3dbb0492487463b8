"""A heist's plan: its rows, kept whole however far the crew has got."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.spec import LockSpec


class PlanRow(Struct, frozen=True, omit_defaults=True):
    number: int
    """Its row in the file that it came from, for messages; else 0."""
    spec: LockSpec
    id: int = 0
    """Counts within its plan, and lasts through edits."""
    author: int = 0
    """The GM whose makes it uses."""
    lock: int | None = None
    """Once it is posted."""


Rows = tuple[PlanRow, ...]


def joined(rows: Rows, more: Sequence[PlanRow], author: int) -> Rows:
    last = max((row.id for row in rows), default=0)
    return (*rows, *(replace(row, id=last + place, author=author) for place, row in enumerate(more, 1)))


def waiting(rows: Rows) -> Rows:
    return tuple(row for row in rows if row.lock is None)

"""What the tables have in common."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import msgspec

from bot.store.database import Transaction

T = TypeVar("T")
LAST_ID = 2**63 - 1
_ENCODER = msgspec.json.Encoder(order="deterministic")


def dump(value: object) -> str:
    return _ENCODER.encode(value).decode()


def first(rows: Iterable[Any], decoder: msgspec.json.Decoder[T]) -> T | None:
    return next((decoder.decode(state) for (state,) in rows), None)


def every(rows: Iterable[Any], decoder: msgspec.json.Decoder[T]) -> list[T]:
    return [decoder.decode(state) for (state,) in rows]


def count(db: Transaction, query: str, *values: object) -> int:
    return int(db.execute(query, values).fetchone()[0])


def next_id(db: Transaction, table: Literal["locks", "heists", "thieves", "makes", "asks"], at_least: int = 1) -> int:
    """Never one used before.

    Locks and heists pass their interaction's id as `at_least`. Then, even after an old backup is restored,
    a button still on screen cannot name somebody's new lock.
    """
    return max(at_least, count(db, "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = ?", table))

"""What the tables have in common."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import msgspec

from bot.store.database import Transaction
from bot.store.remembering import Remembering

T = TypeVar("T")
LAST_ID = 2**63 - 1
_ENCODER = msgspec.json.Encoder(order="deterministic")


def dump(value: object) -> str:
    return _ENCODER.encode(value).decode()


def first(rows: Iterable[Any], decoder: msgspec.json.Decoder[T]) -> T | None:
    return next((decoder.decode(state) for (state,) in rows), None)


def every(rows: Iterable[Any], decoder: msgspec.json.Decoder[T]) -> list[T]:
    return [decoder.decode(state) for (state,) in rows]


def rows_of(db: Transaction, query: str, *values: object) -> list[Any]:
    """A transaction asks only once, until it writes to a table that the query names."""
    if not (isinstance(db, Remembering) and db.in_transaction):
        return db.execute(query, values).fetchall()
    if (query, values) not in db.found:
        db.found[query, values] = db.execute(query, values).fetchall()
    return db.found[query, values]


def remembered(db: Transaction, decoder: msgspec.json.Decoder[T], query: str, *values: object) -> list[T]:
    return every(rows_of(db, query, *values), decoder)


def one(db: Transaction, decoder: msgspec.json.Decoder[T], query: str, *values: object) -> T | None:
    return next(iter(remembered(db, decoder, query, *values)), None)


def count(db: Transaction, query: str, *values: object) -> int:
    return int(db.execute(query, values).fetchone()[0])


def next_id(
    db: Transaction, table: Literal["locks", "heists", "thieves", "makes", "asks", "campaigns"], at_least: int = 1
) -> int:
    """Never one used before.

    Locks and heists pass their interaction's id as `at_least`. Then, even after an old backup is restored,
    a button still on screen cannot name somebody's new lock.
    """
    return max(at_least, count(db, "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = ?", table))

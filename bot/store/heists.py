from collections.abc import Iterable

from msgspec import Struct
from msgspec.json import Decoder

from bot.files.heist_file import Row
from bot.rules.heist.state import Heist
from bot.rules.spec import LockSpec
from bot.store.database import Transaction
from bot.store.records import count, dump, every, first

_HEIST = Decoder(Heist)
_SPEC = Decoder(LockSpec)


class Waiting(Struct, frozen=True):
    id: int
    author: int
    row: Row


def save(db: Transaction, heist: Heist, now: float) -> None:
    db.execute(
        "INSERT INTO heists VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
        " gm = excluded.gm, stage = excluded.stage, touched = excluded.touched, state = excluded.state",
        (heist.id, heist.place, heist.channel, heist.gm, heist.stage, now, dump(heist)),
    )


def load(db: Transaction, heist: int | None) -> Heist | None:
    return None if heist is None else first(db.execute("SELECT state FROM heists WHERE id = ?", (heist,)), _HEIST)


def running(db: Transaction, channel: int) -> Heist | None:
    return first(db.execute("SELECT state FROM heists WHERE channel = ? AND stage = 'running'", (channel,)), _HEIST)


def latest(db: Transaction, channel: int) -> Heist | None:
    """The one that is running, else the last that did."""
    query = (
        "SELECT state FROM heists WHERE channel = ? AND stage != 'draft'"
        " ORDER BY stage = 'running' DESC, touched DESC, id DESC LIMIT 1"
    )
    return first(db.execute(query, (channel,)), _HEIST)


def of_gm(db: Transaction, gm: int, after: int = 0, limit: int = -1) -> list[Heist]:
    query = "SELECT state FROM heists WHERE gm = ? AND id > ? ORDER BY id LIMIT ?"
    return every(db.execute(query, (gm, after, limit)), _HEIST)


def count_of_gm(db: Transaction, gm: int) -> int:
    return count(db, "SELECT count(*) FROM heists WHERE gm = ?", gm)


def delete_drafts(db: Transaction, channel: int, gm: int) -> None:
    db.execute("DELETE FROM heists WHERE channel = ? AND stage = 'draft' AND gm = ?", (channel, gm))


def add_waiting(db: Transaction, heist: int, author: int, rows: Iterable[Row]) -> None:
    db.executemany(
        "INSERT INTO waiting_locks (heist, author, row, spec) VALUES (?, ?, ?, ?)",
        [(heist, author, row.number, dump(row.spec)) for row in rows],
    )


def waiting(db: Transaction, heist: int, limit: int = -1) -> list[Waiting]:
    query = "SELECT id, author, row, spec FROM waiting_locks WHERE heist = ? ORDER BY id LIMIT ?"
    return [
        Waiting(id_, author, Row(row, _SPEC.decode(spec)))
        for id_, author, row, spec in db.execute(query, (heist, limit))
    ]


def delete_waiting(db: Transaction, waiting: Waiting) -> None:
    db.execute("DELETE FROM waiting_locks WHERE id = ?", (waiting.id,))


def count_waiting(db: Transaction, *, gm: int | None = None, place: int | None = None) -> int:
    query = "SELECT coalesce(sum(json_extract(state, '$.waiting')), 0) FROM heists"
    return count(db, f"{query} WHERE gm = ?", gm) if gm else count(db, f"{query} WHERE place = ?", place)

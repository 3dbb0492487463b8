"""Each lock's log: one entry a tap, with what is needed to take it back."""

from typing import Any

from msgspec import Struct
from msgspec.json import Decoder

from bot.rules.events import Entry, Person
from bot.rules.games import Event
from bot.rules.lock import Lock, Snapshot
from bot.store.database import Transaction
from bot.store.records import dump

_EVENTS = Decoder(tuple[Event, ...])
_SNAPSHOT = Decoder(Snapshot)
_ENTRY = "SELECT user, name, events, undone"


class Undoable(Struct, frozen=True):
    revision: int
    entry: Entry
    before: Snapshot


def append(db: Transaction, lock: Lock, entry: Entry, undo: Snapshot | None, sheet: str | None = None) -> None:
    """`sheet` stands for the player's sheet and kit as last edited."""
    db.execute(
        "INSERT INTO log (lock, revision, user, name, sheet, events, undo) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (lock.id, lock.revision, entry.by.id, entry.by.name, sheet, dump(entry.events), dump(undo) if undo else None),
    )


def newest(db: Transaction, lock: int, limit: int = -1) -> tuple[Entry, ...]:
    """Oldest first."""
    rows = db.execute(f"{_ENTRY} FROM log WHERE lock = ? ORDER BY revision DESC LIMIT ?", (lock, limit)).fetchall()
    return tuple(_entry(row) for row in reversed(rows))


def last_sheet(db: Transaction, lock: int, user: int) -> str | None:
    query = (
        "SELECT sheet FROM log INDEXED BY log_by_user"
        " WHERE user = ? AND lock = ? AND sheet IS NOT NULL ORDER BY revision DESC LIMIT 1"
    )
    return next((sheet for (sheet,) in db.execute(query, (user, lock))), None)


def last_undoable(db: Transaction, lock: int) -> Undoable | None:
    query = f"{_ENTRY}, revision, undo FROM log WHERE lock = ? AND undo IS NOT NULL ORDER BY revision DESC LIMIT 1"
    row = db.execute(query, (lock,)).fetchone()
    return Undoable(row[4], _entry(row), _SNAPSHOT.decode(row[5])) if row else None


def mark_undone(db: Transaction, lock: int, revision: int) -> None:
    db.execute("UPDATE log SET undone = 1, undo = NULL WHERE lock = ? AND revision = ?", (lock, revision))


def by_user(db: Transaction, user: int) -> list[tuple[int, str, str]]:
    """The lock, the name they went by, and the events as stored."""
    return db.execute("SELECT lock, name, events FROM log WHERE user = ? ORDER BY lock, revision", (user,)).fetchall()


def forget_player(db: Transaction, user: int) -> None:
    """Their dice stay in other people's logs, under no name."""
    db.execute(
        "UPDATE log SET undo = json_remove(undo, '$.holder')"
        " WHERE lock IN (SELECT lock FROM log WHERE user = :user) AND json_extract(undo, '$.holder') = :user",
        {"user": user},
    )
    # A note of a changed sheet always comes first in its entry.
    db.execute(
        "UPDATE log SET user = 0, name = '', sheet = NULL,"
        " undo = json_remove(undo, '$.thief', '$.kit_before', '$.kit_after'),"
        " events = CASE json_extract(events, '$[0].type') WHEN 'SheetChanged' THEN json_remove(events, '$[0]')"
        " ELSE events END WHERE user = ?",
        (user,),
    )


def _entry(row: Any) -> Entry:
    return Entry(Person(row[0], row[1]), _EVENTS.decode(row[2]), bool(row[3]))

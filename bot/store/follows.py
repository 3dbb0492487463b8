"""Who follows which heist."""

from bot.store.database import Transaction
from bot.store.records import count


def add(db: Transaction, heist: int, channel: int, user: int) -> None:
    db.execute("INSERT OR IGNORE INTO follows VALUES (?, ?, ?, 0)", (heist, user, channel))


def delete(db: Transaction, heist: int, user: int) -> None:
    db.execute("DELETE FROM follows WHERE heist = ? AND user = ?", (heist, user))


def follows(db: Transaction, heist: int, user: int) -> bool:
    return bool(count(db, "SELECT count(*) FROM follows WHERE heist = ? AND user = ?", heist, user))


def to_tell(db: Transaction, heist: int) -> list[int]:
    """Those who have had no DM since they last tapped."""
    return [user for (user,) in db.execute("SELECT user FROM follows WHERE heist = ? AND NOT waits", (heist,))]


def note_told(db: Transaction, heist: int, user: int) -> None:
    db.execute("UPDATE follows SET waits = 1 WHERE heist = ? AND user = ?", (heist, user))


def note_tap(db: Transaction, channel: int, user: int) -> None:
    db.execute("UPDATE follows SET waits = 0 WHERE user = ? AND channel = ? AND waits", (user, channel))


def of_user(db: Transaction, user: int) -> list[tuple[int, int]]:
    """Each heist, and its channel."""
    return db.execute("SELECT heist, channel FROM follows WHERE user = ?", (user,)).fetchall()

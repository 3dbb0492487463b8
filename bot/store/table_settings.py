"""What each channel, and each server, has set with /table."""

from typing import Literal, NamedTuple

from bot.store.database import Transaction
from bot.store.records import count

SERVER = 0
"""In place of a channel, for a server's default."""
Name = Literal["timezone", "language"]


class Chosen(NamedTuple):
    value: str = ""
    channel: int | None = None
    """The one that it was set for."""
    changed: float = 0
    """When any setting that it could come from was last set or cleared."""


def save(db: Transaction, place: int, channel: int, name: Name, value: str, user: int, now: float) -> None:
    query = "INSERT OR REPLACE INTO table_settings VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(query, (place, channel, name, value, user, now))


def chosen(db: Transaction, place: int, channel: int, parent: int, name: Name) -> Chosen:
    """The channel's own, else a thread's parent's, else the server's."""
    query = "SELECT channel, value, touched FROM table_settings WHERE place = ? AND channel IN (?, ?, ?) AND name = ?"
    found = {row[0]: row[1:] for row in db.execute(query, (place, channel, parent, SERVER, name))}
    source = next((each for each in (channel, parent or channel, SERVER) if found.get(each, ("",))[0]), None)
    changed = max((touched for _, touched in found.values()), default=0)
    return Chosen("" if source is None else found[source][0], source, changed)


def languages(db: Transaction) -> dict[tuple[int, int], str]:
    """Everyone's, by place and channel."""
    query = "SELECT place, channel, value FROM table_settings WHERE name = 'language' AND value != ''"
    return {(place, channel): code for place, channel, code in db.execute(query)}


def count_of_user(db: Transaction, user: int) -> int:
    return count(db, "SELECT count(*) FROM table_settings WHERE user = ?", user)


def of_user(db: Transaction, user: int) -> list[tuple[int, int, str, str]]:
    return db.execute("SELECT place, channel, name, value FROM table_settings WHERE user = ?", (user,)).fetchall()


def forget_user(db: Transaction, user: int, before: float) -> None:
    """Outside a server a setting goes. On one it stays for the others, under no name."""
    theirs = "user = :user AND +touched <= :before"
    db.execute(f"DELETE FROM table_settings WHERE {theirs} AND channel = place", {"user": user, "before": before})
    db.execute(f"UPDATE table_settings SET user = 0 WHERE {theirs}", {"user": user, "before": before})

"""What people are called. A mention can read "unknown-user" on a phone, so cards show these instead."""

from bot.store.database import Transaction

_DAY = 86_400


def save(db: Transaction, place: int, channel: int, user: int, own: str, called: str | None, now: float) -> None:
    """Without `called`, the name that they play under stays. Most taps change nothing, and write nothing."""
    db.execute(
        "INSERT INTO names VALUES (:user, :place, :channel, :own, :called, :now)"
        " ON CONFLICT (user, place, channel)"
        " DO UPDATE SET own = :own, called = coalesce(:called, called), touched = :now"
        f" WHERE own != :own OR coalesce(:called, called) IS NOT called COLLATE BINARY OR touched < :now - {_DAY}",
        {"user": user, "place": place, "channel": channel, "own": own, "called": called, "now": now},
    )


def called(db: Transaction, place: int, channel: int, user: int) -> str:
    query = "SELECT coalesce(called, own) FROM names WHERE user = ? AND place = ? AND channel = ?"
    return next((name for (name,) in db.execute(query, (user, place, channel))), "")


def own(db: Transaction, place: int, user: int) -> str:
    query = "SELECT own FROM names WHERE user = ? AND place = ? ORDER BY touched DESC LIMIT 1"
    return next((name for (name,) in db.execute(query, (user, place))), "")


def is_taken(db: Transaction, channel: int, name: str, *, but: int) -> bool:
    query = "SELECT 1 FROM names WHERE channel = ? AND called = ? AND user != ?"
    return db.execute(query, (channel, name, but)).fetchone() is not None


def everywhere(db: Transaction, user: int, after: int, limit: int) -> list[tuple[int, str, str | None]]:
    """The channel, their own name, and the one that they play under."""
    query = "SELECT channel, own, called FROM names WHERE user = ? AND channel > ? ORDER BY channel LIMIT ?"
    return db.execute(query, (user, after, limit)).fetchall()

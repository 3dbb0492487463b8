"""A heist's changes of noise by hand, for its log."""

from bot.rules.effects import NoiseChanged
from bot.store.database import Transaction

MOST_KEPT = 1_000


def add(db: Transaction, change: NoiseChanged, lock: int | None) -> None:
    """`lock` is the newest that had been posted. Past the limit, the oldest change is dropped."""
    row = change.heist, lock, change.noise, change.change, change.reason
    db.execute("INSERT INTO noise_changes VALUES (?, ?, ?, ?, ?)", row)
    oldest = "SELECT rowid FROM noise_changes WHERE heist = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM noise_changes WHERE rowid IN ({oldest})", (change.heist, MOST_KEPT))


def of_heist(db: Transaction, heist: int) -> list[tuple[NoiseChanged, int | None]]:
    query = "SELECT lock, noise, change, reason FROM noise_changes WHERE heist = ? ORDER BY rowid"
    return [(NoiseChanged(heist, *change), lock) for lock, *change in db.execute(query, (heist,))]

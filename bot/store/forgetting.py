"""Deleting data: of one user, of one server, or because it is old."""

from bot.store.database import Transaction

BATCH = 200
"""Rows at a time, so that taps get their turns between batches."""

_DAY = 86_400
_NO_LOCKS_LEFT = "NOT EXISTS (SELECT 1 FROM locks WHERE locks.gm = {0}.gm AND locks.place = {0}.place)"


def forget_user(db: Transaction, user: int) -> None:
    for table, column in (
        ("locks", "gm"),
        ("heists", "gm"),
        ("thieves", "user"),
        ("makes", "owner"),
        ("gm_settings", "gm"),
        ("co_gms", "gm"),
        ("co_gms", "co_gm"),
    ):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (user,))
    # Their rows in a heist that someone took over stay playable, on makes that are nobody's.
    db.execute(
        "UPDATE waiting_locks SET author = 0, spec = CASE WHEN json_extract(spec, '$.design.make') != ''"
        " THEN json_remove(spec, '$.design.combination') ELSE spec END WHERE author = ?",
        (user,),
    )


def forget_place(db: Transaction, place: int) -> bool:
    """Deletes a batch, and says whether there is more."""
    if _delete_locks(db, "place = ?", place):
        return True
    for table in ("heists", "thieves", "makes", "gm_settings", "co_gms"):
        db.execute(f"DELETE FROM {table} WHERE place = ?", (place,))
    return False


def expire(db: Transaction, now: float, days: int) -> bool:
    """Deletes a batch, and says whether there is more. What a stored lock still uses is kept."""
    cutoff = now - days * _DAY
    if _delete_locks(db, "touched < ?", cutoff):
        return True
    db.execute(
        "DELETE FROM heists WHERE touched < ? AND NOT EXISTS (SELECT 1 FROM locks WHERE heist = heists.id)", (cutoff,)
    )
    db.execute(
        "DELETE FROM makes WHERE touched < ? AND NOT EXISTS (SELECT 1 FROM locks WHERE make = makes.id)", (cutoff,)
    )
    db.execute("DELETE FROM thieves WHERE touched < ?", (cutoff,))
    for table in ("gm_settings", "co_gms"):
        db.execute(f"DELETE FROM {table} WHERE touched < ? AND {_NO_LOCKS_LEFT.format(table)}", (cutoff,))
    db.execute("DELETE FROM seen WHERE at < ?", (now - _DAY,))
    return False


def _delete_locks(db: Transaction, where: str, value: float) -> bool:
    query = f"DELETE FROM locks WHERE id IN (SELECT id FROM locks WHERE {where} LIMIT {BATCH})"
    return db.execute(query, (value,)).rowcount == BATCH

"""Each GM's saved heists."""

from msgspec.json import Decoder

from bot.rules.heist.saved import LibraryEntry, SavedHeist
from bot.rules.typed import name_key
from bot.store.database import Transaction
from bot.store.records import dump

_SAVED = Decoder(SavedHeist)


def entries(db: Transaction, gm: int) -> list[LibraryEntry]:
    """The last used comes first."""
    query = "SELECT id, name, size, source FROM saved_heists WHERE gm = ? ORDER BY touched DESC"
    return [LibraryEntry(*found) for found in db.execute(query, (gm,))]


def load(db: Transaction, entry: int) -> SavedHeist:
    (state,) = db.execute("SELECT state FROM saved_heists WHERE id = ?", (entry,)).fetchone()
    return _SAVED.decode(state)


def save(db: Transaction, gm: int, entry: LibraryEntry, saved: SavedHeist, now: float) -> None:
    db.execute(
        "INSERT OR REPLACE INTO saved_heists VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (entry.id, gm, name_key(entry.name), entry.name, entry.size, entry.source, now, dump(saved)),
    )


def note_start(db: Transaction, entry: int, heist: int, now: float) -> None:
    db.execute("UPDATE saved_heists SET source = ?, touched = ? WHERE id = ?", (heist, now, entry))


def delete(db: Transaction, entry: int) -> None:
    db.execute("DELETE FROM saved_heists WHERE id = ?", (entry,))

"""Makes, and each channel's notes on them."""

from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from bot.rules.combination.notebook import Make, Note
from bot.rules.combination.solver import ANY, Candidates
from bot.rules.typed import name_key
from bot.store.database import Transaction
from bot.store.records import count, dump, every, first, next_id

_MAKE = Decoder(Make)
_CANDIDATES: Decoder[Candidates] = Decoder(Candidates)


class Maker(Struct, frozen=True):
    """Whose makes: a person's as a GM, or the ones of their solo games."""

    owner: int
    place: int
    solo: bool = False


def find(db: Transaction, maker: Maker, name: str) -> Make | None:
    query = "SELECT state FROM makes WHERE owner = ? AND place = ? AND solo = ? AND key = ?"
    return first(db.execute(query, (maker.owner, maker.place, maker.solo, name_key(name))), _MAKE)


def of_maker(db: Transaction, maker: Maker) -> list[Make]:
    query = "SELECT state FROM makes WHERE owner = ? AND place = ? AND solo = ? ORDER BY key"
    return every(db.execute(query, (maker.owner, maker.place, maker.solo)), _MAKE)


def everywhere(db: Transaction, owner: int) -> list[tuple[Maker, Make]]:
    rows = db.execute("SELECT place, solo, state FROM makes WHERE owner = ? ORDER BY id", (owner,))
    return [(Maker(owner, place, bool(solo)), _MAKE.decode(state)) for place, solo, state in rows]


def count_everywhere(db: Transaction, owner: int) -> int:
    return count(db, "SELECT count(*) FROM makes WHERE owner = ?", owner)


def add(db: Transaction, maker: Maker, make: Make, now: float) -> Make:
    make = replace(make, id=next_id(db, "makes"))
    db.execute(
        "INSERT INTO makes VALUES (?, ?, ?, ?, ?, ?, ?)",
        (make.id, maker.place, maker.owner, maker.solo, name_key(make.name), now, dump(make)),
    )
    return make


def delete(db: Transaction, make: int) -> None:
    db.execute("DELETE FROM makes WHERE id = ?", (make,))


def notes(db: Transaction, channel: int, make: int) -> Candidates | None:
    """None once the make has been re-keyed."""
    query = "SELECT candidates FROM makes LEFT JOIN notes ON make = id AND channel = ? WHERE id = ?"
    row = db.execute(query, (channel, make)).fetchone()
    if row is None:
        return None
    return ANY if row[0] is None else _CANDIDATES.decode(row[0])


def save_notes(db: Transaction, channel: int, make: int, candidates: Candidates) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (channel, make, dump(candidates)))


def notebook(db: Transaction, channel: int) -> list[Note]:
    query = (
        "SELECT owner, solo, state, candidates FROM notes JOIN makes ON make = id"
        " WHERE channel = ? ORDER BY solo, owner, key"
    )
    found = []
    for owner, solo, state, candidates in db.execute(query, (channel,)):
        make = _MAKE.decode(state)
        found.append(Note(make.name, owner, bool(solo), make.theme, _CANDIDATES.decode(candidates)))
    return found

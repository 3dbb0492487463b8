"""The form that a GM has open on a lock, and a player's boost that was refused."""

from msgspec import Struct
from msgspec.json import Decoder

from bot.store.database import Transaction
from bot.store.records import dump, every, first


class OpenForm(Struct, frozen=True, omit_defaults=True):
    shown: dict[str, str] = {}
    """The lock's options when it was opened."""
    refused: dict[str, str] = {}
    boost: dict[str, str] = {}


_FORM = Decoder(OpenForm)


def load(db: Transaction, lock: int, user: int) -> OpenForm:
    rows = db.execute("SELECT state FROM lock_forms WHERE lock = ? AND user = ?", (lock, user))
    return first(rows, _FORM) or OpenForm()


def of_user(db: Transaction, user: int) -> list[OpenForm]:
    return every(db.execute("SELECT state FROM lock_forms WHERE user = ?", (user,)), _FORM)


def save(db: Transaction, lock: int, user: int, form: OpenForm) -> None:
    db.execute("INSERT OR REPLACE INTO lock_forms VALUES (?, ?, ?)", (lock, user, dump(form)))


def delete(db: Transaction, lock: int, user: int) -> None:
    db.execute("DELETE FROM lock_forms WHERE lock = ? AND user = ?", (lock, user))

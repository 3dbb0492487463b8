"""Players' requests to the GM."""

from typing import Literal

from msgspec import Struct

from bot.rules.events import Person
from bot.rules.taps import Answer
from bot.store.database import Transaction

AskState = Answer | Literal["waiting", "undone", "withdrawn"]


class Ask(Struct, frozen=True):
    id: int
    lock: int
    user: int
    name: str
    text: str
    state: AskState
    message: int | None
    reply: str = ""


def add(db: Transaction, ask_id: int, lock: int, by: Person, text: str) -> None:
    db.execute("INSERT INTO asks VALUES (?, ?, ?, ?, ?, 'waiting', NULL, '')", (ask_id, lock, by.id, by.name, text))


def load(db: Transaction, ask_id: int) -> Ask | None:
    return next((Ask(*row) for row in db.execute("SELECT * FROM asks WHERE id = ?", (ask_id,))), None)


def waiting(db: Transaction, lock: int) -> list[Ask]:
    return [Ask(*row) for row in db.execute("SELECT * FROM asks WHERE lock = ? AND state = 'waiting'", (lock,))]


def set_state(db: Transaction, ask_id: int, state: AskState, reply: str = "") -> None:
    db.execute("UPDATE asks SET state = ?, reply = ? WHERE id = ?", (state, reply, ask_id))


def note_message(db: Transaction, ask_id: int, message: int) -> None:
    db.execute("UPDATE asks SET message = ? WHERE id = ?", (message, ask_id))

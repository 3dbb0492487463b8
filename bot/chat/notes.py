"""Notes about messages that have been sent, kept until the database takes them."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from bot.chat.turns import Turns
from bot.store.database import Database, StorageTrouble, Transaction

T = TypeVar("T")


class Notes:
    """A channel's are saved in order. So once one is saved, all that was sent there before has been struck off."""

    def __init__(self) -> None:
        self._unsaved: dict[int, deque[Callable[[Transaction], object]]] = {}
        self._turns = Turns()

    def wait_in(self, channel: int) -> bool:
        return channel in self._unsaved

    async def save(self, database: Database, channel: int, note: Callable[[Transaction], T]) -> T:
        """If this raises StorageTrouble, the note is kept for later."""
        try:
            await self.save_waiting(database, channel)
            return await database.write(note, durable=False)
        except StorageTrouble:
            self._unsaved.setdefault(channel, deque()).append(note)
            raise

    async def save_waiting(self, database: Database, channel: int) -> None:
        async with self._turns.take(channel):
            while waiting := self._unsaved.get(channel):
                note = waiting.popleft()  # So that one with a fault of its own is not tried for ever.
                try:
                    await database.write(note, durable=False)
                except StorageTrouble:
                    waiting.appendleft(note)
                    raise
            self._unsaved.pop(channel, None)

    async def save_all_waiting(self, database: Database) -> None:
        for channel in list(self._unsaved):
            await self.save_waiting(database, channel)

"""Edits to a private message that come after its reply, and must never undo anything newer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.cards.parts import Card
from bot.chat.turns import Turns
from bot.host.logs import safe_traceback

log = logging.getLogger(__name__)

Prepare = Callable[[], Awaitable[Card | None]]
Paint = Callable[[Card], Awaitable[None]]


class LateEdits:
    """A user waits for one at most. Only they can tap their private messages, so no message's id is needed."""

    def __init__(self) -> None:
        self._waiting: dict[int, tuple[int, asyncio.Task[None]]] = {}
        """By user: the interaction that it belongs to, and its task."""
        self._turns = Turns()

    async def start(self, user: int, interaction: int, prepare: Prepare, paint: Paint) -> None:
        """Call it before the message is sent, or a quick tap on that could come in between."""
        async with self._turns.take(user):
            await self._cancel(user)
            self._waiting[user] = interaction, asyncio.create_task(self._run(user, prepare, paint))

    async def call_off(self, user: int, *, but: int) -> None:
        """Before another interaction edits a private message. An edit that is already on its way lands first."""
        if user in self._waiting:
            async with self._turns.take(user):
                if user in self._waiting and self._waiting[user][0] != but:
                    await self._cancel(user)

    async def close(self) -> None:
        for user in list(self._waiting):
            await self._cancel(user)

    async def _cancel(self, user: int) -> None:
        if found := self._waiting.pop(user, None):
            found[1].cancel()
            await asyncio.wait([found[1]])

    async def _run(self, user: int, prepare: Prepare, paint: Paint) -> None:
        try:
            if message := await prepare():
                async with self._turns.take(user):
                    await paint(message)
        except Exception as error:
            log.error("A late edit failed:\n%s", safe_traceback(error))
        self._waiting.pop(user, None)

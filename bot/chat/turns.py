"""One at a time for each card or channel, and no table waits for another."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Turns:
    def __init__(self) -> None:
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._wanted: Counter[Hashable] = Counter()

    def is_taken(self, key: Hashable) -> bool:
        return key in self._locks

    @asynccontextmanager
    async def take(self, key: Hashable) -> AsyncIterator[None]:
        """In the order of asking."""
        self._wanted[key] += 1
        try:
            async with self._locks.setdefault(key, asyncio.Lock()):
                yield
        finally:
            self._wanted[key] -= 1
            if not self._wanted[key]:
                del self._wanted[key], self._locks[key]

"""One at a time for each card or channel, and no table waits for another."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        """Each lasts while a task holds it or waits for it."""

    def is_taken(self, key: Hashable) -> bool:
        return key in self._locks

    def take(self, key: Hashable) -> asyncio.Lock:
        """For `async with`. Turns come in the order of asking."""
        return self._locks.setdefault(key, asyncio.Lock())

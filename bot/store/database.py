"""Transactions. Each is one plain function, run whole on aiosqlite's thread.

So no two can interleave on the shared connection, a cancelled task cannot leave one half done,
nothing can be awaited inside one, and a tap crosses between threads once, not once a statement.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.files import open_database

T = TypeVar("T")
Transaction = sqlite3.Connection

BUSY_SECONDS = 1.0
QUEUE_SECONDS = 10.0
"""A transaction that has waited this long for its turn is dropped: its player has given up on it."""

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "failing",
    sqlite3.SQLITE_CANTOPEN: "failing",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}


class StorageTrouble(Exception):
    """The database is busy, read-only, full, failing or damaged, as the message says. Nothing was saved."""


class _Connection(aiosqlite.Connection):
    async def start(self) -> None:
        try:
            await self
        except Exception:
            # aiosqlite stops its thread without waiting for it, and the thread would outlive the event loop.
            await asyncio.to_thread(self._thread.join)
            raise

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: _Connection | None = None

    async def open(self) -> None:
        if self._connection is None:
            connection = _Connection(self._connect, iter_chunk_size=64)
            await connection.start()
            self._connection = connection

    async def close(self) -> None:
        """Waits for the transactions already queued."""
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def write(self, work: Callable[[Transaction], T]) -> T:
        return await self._transact("BEGIN IMMEDIATE", work)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await self._transact("BEGIN", work)

    async def scrub(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied. During a backup, that waits for next time."""
        await self._transact("", lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").close())

    def _connect(self) -> sqlite3.Connection:
        connection = open_database(self.path)
        connection.execute(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")
        return connection

    async def _transact(self, begin: str, work: Callable[[Transaction], T]) -> T:
        queued = time.perf_counter()

        def transaction(connection: sqlite3.Connection) -> T:
            if time.perf_counter() - queued > QUEUE_SECONDS:
                raise StorageTrouble("busy")
            try:
                connection.execute(begin)
                with connection:  # Commits, or rolls back on any exception.
                    return work(connection)
            except sqlite3.Error as error:
                if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                    raise StorageTrouble(trouble) from error
                raise

        if self._connection is None:
            raise StorageTrouble("closed")
        return await self._connection.run(transaction)

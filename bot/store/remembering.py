"""A connection that reads nothing twice in one transaction. So no function is handed a record only to save a read."""

import re
import sqlite3
from functools import lru_cache
from typing import Any

Found = dict[tuple[str, object, object], Any]
"""What each query gave, by the query, its values and its decoder."""

_WRITTEN = re.compile(r"\s*(?:INSERT(?: OR \w+)? INTO|UPDATE) (\w+)")


class Remembering(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.found: Found = {}

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._forget(sql)
        return super().execute(sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> sqlite3.Cursor:
        self._forget(sql)
        return super().executemany(sql, parameters)

    def _forget(self, sql: str) -> None:
        if self.found and (table := _table_changed(sql)) is not None:
            self.found = {key: rows for key, rows in self.found.items() if table not in key[0]}


@lru_cache(maxsize=512)
def _table_changed(sql: str) -> str | None:
    """None for a read. Empty where it may be any: a deletion cascades, and BEGIN follows other connections' writes."""
    if sql.lstrip().startswith("SELECT"):
        return None
    written = _WRITTEN.match(sql)
    return written[1] if written else ""

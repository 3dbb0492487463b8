"""What every id is, and how one is written."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

PREFIX = "lw1"

Number = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Id(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    def __str__(self) -> str:
        return ":".join(map(str, (PREFIX, *msgspec.to_builtins(self))))

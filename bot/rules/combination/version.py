"""A version says how many errors a lock forgives, and what help it gives."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Quality = Literal["cracked", "weathered", "secured", "spiked"]
StartingHelp = Literal["rule-out-first", "tell-first", "tell-second"]
Count = Annotated[int, Meta(ge=0, le=9)]

IMPOSSIBLE = "impossible"
AUTOMATIC = "automatic"
JAMS = "jams at once"
Rung = str
"""A version's name, or IMPOSSIBLE, AUTOMATIC or JAMS."""


class Version(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9+]{0,19}$")]
    rule: Annotated[str, Meta(max_length=120)] = ""
    """A host's own words for its limits. Releases before 1.2.0 stored ours here."""
    errors: Count | None = None
    """Allowed over the whole lock."""
    per_step: tuple[Count, Count, Count] | None = None
    help: StartingHelp | None = None
    also: tuple[str, ...] = ()

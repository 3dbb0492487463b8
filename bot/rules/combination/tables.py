"""The tables by which a difficulty chooses a version."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from bot.rules.combination.version import Quality, Version


class OpeningTestVersions(Struct, frozen=True, forbid_unknown_fields=True):
    reached: str
    near_miss: str
    near_miss_by: int
    missed: str


class Ladder(Struct, frozen=True, forbid_unknown_fields=True):
    """data/versions.toml."""

    default: str
    letters: tuple[str, ...]
    rungs: Annotated[tuple[str, ...], Meta(min_length=1)]
    d100_from_level: int
    named_dcs: dict[str, Annotated[int, Meta(ge=1, le=60)]]
    by_percent: dict[int, str]
    opening_test: OpeningTestVersions
    version: tuple[Version, ...]


class LevelRow(Struct, frozen=True):
    percent: int
    version: str


class Tables(Protocol):
    """The part of the rulebook that a difficulty reads."""

    @property
    def ladder(self) -> Ladder: ...

    @property
    def versions(self) -> Mapping[str, Version]: ...

    @property
    def fifth_edition(self) -> Mapping[tuple[int, int], str]: ...

    def chance(self, version: str, quality: Quality | None = None) -> Fraction: ...

    def level(self, level: int) -> LevelRow: ...

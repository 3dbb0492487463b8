"""Loot, added up."""

import re
from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from bot.rules.typed import name_key

_AMOUNT = r"(?P<whole>[1-9]\d{0,2}(?:[,.' ]\d{3}){1,4}|\d{1,15})(?:[.,](?P<part>\d{1,2}))?(?P<thousands>k\b)?"
_COIN = r"[csegp]\.?p\b"
# `1st edition`, `2d6 gp` and `50 gp gem` are things.
_UNIT = rf"{_COIN}|[$£€¥]|(?!(?:st|nd|rd|th)\b|d\d|{_COIN})[^\W\d]+(?: [^\W\d]+){{0,2}}"
_UNIT_LAST = re.compile(rf"{_AMOUNT} ?(?:[x×] )?(?P<unit>{_UNIT})?\.?", re.IGNORECASE)
_UNIT_FIRST = re.compile(rf"(?P<unit>{_COIN}|[$£€¥]) ?{_AMOUNT}\.?", re.IGNORECASE)
# The sign of a `+1 sword` parts nothing.
_BETWEEN = re.compile(
    r"(,? (?:and|plus|[+&]) |[,;] |(?<=[^\W\d])[,;+&]|(?<=[\d ][csegp]p) (?=\d+ ?[csegp]p\b))", re.IGNORECASE
)


class Amount(Struct, frozen=True, array_like=True):
    count: Decimal
    unit: str


class Haul(Struct, frozen=True, omit_defaults=True):
    amounts: tuple[Amount, ...] = ()
    things: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.amounts or self.things)


def haul_of(loots: Iterable[str]) -> Haul:
    """Amounts are summed by unit, and the rest listed. One row may hold both, as in `300 gp and a ring`."""
    amounts: dict[str, Amount] = {}
    things: list[str] = []
    for loot in filter(None, loots):
        pieces = _BETWEEN.split(loot)
        after_a_thing = False
        for between, piece in zip(("", *pieces[1::2]), pieces[::2], strict=True):
            if amount := _amount(piece):
                key = name_key(amount.unit).removesuffix("s") or amount.unit
                so_far = amounts.get(key, Amount(Decimal(), amount.unit))
                amounts[key] = Amount(so_far.count + amount.count, max(so_far.unit, amount.unit, key=len))
            elif after_a_thing:
                things[-1] += between + piece
            elif piece:
                things.append(piece)
            after_a_thing = not amount and (after_a_thing or bool(piece))
    return Haul(tuple(amounts.values()), tuple(things))


def _amount(text: str) -> Amount | None:
    found = _UNIT_LAST.fullmatch(text) or _UNIT_FIRST.fullmatch(text)
    if found is None:
        return None
    whole = re.sub(r"\D", "", found["whole"])
    count = Decimal(f"{whole}.{found['part']}" if found["part"] else whole)
    return Amount(Decimal(int(count * 1000)) if found["thousands"] else count, (found["unit"] or "").replace(".", ""))

"""Loot, added up."""

import re
from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from bot.rules.typed import name_key

_AMOUNT = r"(?P<whole>\d{1,3}(?:[,.' ]\d{3}){1,4}|\d{1,15})(?:[.,](?P<part>\d{1,2}))?"
_UNIT_LAST = re.compile(rf"{_AMOUNT} ?(?P<unit>[$£€¥]|(?!(?:st|nd|rd|th)\b|d\d)[^\W\d]+(?: [^\W\d]+){{0,2}})?\.?")
_UNIT_FIRST = re.compile(rf"(?P<unit>[$£€¥]) ?{_AMOUNT}\.?")
_BETWEEN = re.compile(r",? and |[,;] | ?[+&] ?")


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
        pieces = [(piece, _amount(piece)) for piece in _BETWEEN.split(loot)]
        for piece, amount in pieces if any(amount for _, amount in pieces) else [(loot, None)]:
            if amount:
                so_far = amounts.get(name_key(amount.unit), Amount(Decimal(), amount.unit))
                amounts[name_key(amount.unit)] = Amount(so_far.count + amount.count, so_far.unit)
            elif piece:
                things.append(piece)
    return Haul(tuple(amounts.values()), tuple(things))


def _amount(text: str) -> Amount | None:
    found = _UNIT_LAST.fullmatch(text) or _UNIT_FIRST.fullmatch(text)
    if found is None:
        return None
    whole = re.sub(r"\D", "", found["whole"])
    return Amount(Decimal(f"{whole}.{found['part']}" if found["part"] else whole), found["unit"] or "")

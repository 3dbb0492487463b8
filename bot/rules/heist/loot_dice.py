"""Dice in a row's loot, as in `3d6 x 10 gp`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from bot.rules.dice import Dice
from bot.rules.heist.haul import COIN, SIGN
from bot.rules.typed import DIE, plain_dice

# Up to 100 dice of up to 1,000 sides. More are listed as typed.
_DICE = rf"(?:(?:100|[1-9]\d?) ?)?{DIE}(?:1000|[1-9]\d\d?|[2-9])(?!\d)"
_FACTOR = r"(?:[1-9]\d{0,2}(?:[,.' ]\d{3}){1,2}|[1-9]\d{0,6})(?![.,]?\d)"
_TIMES = " ?[x×*х] ?"
_SUM = rf"{_DICE}(?: ?[-+−–] ?(?:{_DICE}|\d{{1,6}}(?![.,]?\d|{DIE}\d))){{0,4}}"
_FORMULA = re.compile(
    rf"(?<![\w.])(?:(?P<before>{_FACTOR}){_TIMES})?(?P<open>\()?(?P<sum>{_SUM})(?(open)\))"
    rf"(?:{_TIMES}(?P<after>{_FACTOR}))?",
    re.IGNORECASE,
)
_TERM = re.compile(r"([+-]?)(?:(\d*)d)?(\d+)")
_STARTS_AN_ITEM = re.compile(r"(?:^|[,;+&] ?| (?:and|plus|with|of|holding|containing) )$", re.IGNORECASE)
_COUNTS = re.compile(r"$|[,;.]| ?[^\W\d]| & ")
_MONEY_NEXT = re.compile(rf" ?(?:{COIN}|{SIGN})", re.IGNORECASE)
# The dice of `a dagger, 1d4 piercing` say what it does.
_EFFECT_NEXT = re.compile(
    r" ?(?:\w+ )?(?:damage|dmg|hp|healing|hit points|piercing|slashing|bludgeoning)\b", re.IGNORECASE
)


class LootRoll(Struct, frozen=True, array_like=True):
    dice: str
    total: int


LootRolls = tuple[LootRoll, ...]


def roll_loot(loot: str, rolled: LootRolls, dice: Dice) -> LootRolls:
    """Those that are `rolled` already keep their totals, even through an edit of the words around them."""
    totals = _totals(loot, rolled)
    return tuple(LootRoll(_key(found), _roll(found, dice) if total is None else total) for found, total in totals)


@lru_cache(maxsize=256)
def as_rolled(loot: str, rolled: LootRolls, *, with_dice: bool = False) -> str:
    """`2d6 gp` becomes `7 gp`, or with its dice `2d6 → 7 gp`."""
    for found, total in reversed(list(_totals(loot, rolled)) if rolled else []):
        if total is not None:
            before, after = loot[: found.start()], loot[found.end() :]
            loot = f"{before}{found[0]} → {total:,}{after}" if with_dice else f"{before}{total:,}{after}"
    return loot


def _totals(loot: str, rolled: LootRolls) -> Iterator[tuple[re.Match[str], int | None]]:
    left = list(rolled)
    for found in filter(_is_a_count, _FORMULA.finditer(loot)):
        at = next((at for at, each in enumerate(left) if each.dice == _key(found)), None)
        yield found, None if at is None else left.pop(at).total


def _is_a_count(found: re.Match[str]) -> bool:
    """It says how many there are, where that of `a potion (2d4+2)` does not."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    if _MONEY_NEXT.match(after) or re.search(f"{SIGN} ?$", before):
        return True
    counts = _COUNTS.match(after) and (not before or after[:2].strip(" ,;.&"))
    # `T34 tank` and `2 d20 dice` are things.
    is_name = re.match(r"[^\dd]|\d+ ", found["sum"], re.IGNORECASE)
    return bool(counts and _STARTS_AN_ITEM.search(before) and not _EFFECT_NEXT.match(after) and not is_name)


def _key(found: re.Match[str]) -> str:
    return f"{_plain_sum(found)}x{_factor(found)}"


def _plain_sum(found: re.Match[str]) -> str:
    return plain_dice(re.sub("[−–]", "-", found["sum"]).replace(" ", ""))


def _factor(found: re.Match[str]) -> int:
    before, after = (int(re.sub(r"\D", "", found[side] or "1")) for side in ("before", "after"))
    return before * after


def _roll(found: re.Match[str], dice: Dice) -> int:
    """The whole sum is multiplied, as treasure tables mean it. No total is below 0."""
    total = 0
    for term in _TERM.finditer(_plain_sum(found)):
        sign, count, number = term.groups()
        value = int(number) if count is None else sum(dice(int(number)) for _ in range(int(count or 1)))
        total += -value if sign == "-" else value
    return max(0, total) * _factor(found)

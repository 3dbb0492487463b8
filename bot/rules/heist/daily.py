"""The daily heist's results: a channel's streak, its best hauls, and its standing among others."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from msgspec import Struct

from bot.rules.heist.haul import Amount, Haul
from bot.rules.heist.state import Verdict
from bot.rules.typed import name_key

DAY = 86_400
WEEK = 7

_COINS = {"cp": "0.01", "sp": "0.1", "ep": "0.5", "gp": "1", "pp": "10"}
_OTHER_MONEY = ("credit", "$", "£", "€", "¥")


def day_of(time: float) -> int:
    """Days since 1970, in UTC."""
    return int(time // DAY)


class DailyResult(Struct, frozen=True, omit_defaults=True):
    """Of a channel's first run of a day."""

    day: int
    verdict: Verdict | None = None
    """None until it ends."""
    haul: Haul = Haul()
    noise: int = 0
    streak: int = 0
    """Kept with each win, so that a streak outlasts the expiry of its first days."""


class Placing(Struct, frozen=True):
    rank: int
    of: int
    shared: bool


class Record(Struct, frozen=True):
    today: int
    results: Mapping[int, DailyResult]
    """By day."""
    running: int | None
    """The day whose counted run is under way."""
    tried_today: bool
    standing: Placing | None

    @property
    def streak(self) -> int:
        """A day that can still be won doesn't break it."""
        day = self.today if self.tried_today else self.today - 1
        result = self.results.get(day - 1 if day == self.running else day)
        return result.streak if result else 0

    @property
    def best_hauls(self) -> list[DailyResult]:
        """One for each currency, since nothing says what a credit is worth in gold."""
        by_size = sorted((each for each in self.results.values() if each.haul), key=lambda each: _size(each.haul))
        best = {next(map(_currency, money_in(each.haul)), ""): each for each in by_size}
        return [each for currency, each in sorted(best.items()) if currency or len(best) == 1]


def money_in(haul: Haul) -> tuple[Amount, ...]:
    return tuple(amount for amount in haul.amounts if _currency(amount))


def treasures_in(haul: Haul) -> int:
    """All that is not money. `60 wedding rings` is one."""
    return len(haul.things) + len(haul.amounts) - len(money_in(haul))


def standing_of(own: DailyResult, everyone: Sequence[DailyResult]) -> Placing:
    """Among the runs that have ended, which include its own."""
    scores = [_score(each) for each in everyone if each.verdict]
    return Placing(1 + sum(score > _score(own) for score in scores), len(scores), scores.count(_score(own)) > 1)


def _score(result: DailyResult) -> tuple[bool, bool, tuple[Decimal, int], int]:
    free = result.verdict != "caught"
    return result.verdict == "won", free, _size(result.haul), -result.noise if free else 0


def _size(haul: Haul) -> tuple[Decimal, int]:
    worth = (amount.count * Decimal(_COINS.get(name_key(amount.unit), 1)) for amount in money_in(haul))
    return sum(worth, Decimal()), treasures_in(haul)


def _currency(amount: Amount) -> str:
    unit = name_key(amount.unit).removesuffix("s")
    return "gp" if unit in _COINS else unit if unit in _OTHER_MONEY else ""

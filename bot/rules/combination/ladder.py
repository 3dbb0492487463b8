"""From a difficulty and a thief's number to the version played, and the chance that gives."""

from fractions import Fraction
from itertools import product
from typing import Literal

from bot.rules.combination.dial import ByLevel, CombinationRule, Dc, Difficulty, Edge, Named, OpeningTest, Percent
from bot.rules.combination.solver import version_chance
from bot.rules.rulebook import AUTOMATIC, IMPOSSIBLE, Rulebook

JAMS = "jams at once"

Rung = str
"""A version's name, or IMPOSSIBLE, AUTOMATIC or JAMS."""


def number_needed(difficulty: Difficulty) -> Literal["modifier", "level"] | None:
    if isinstance(difficulty, Dc | OpeningTest):
        return "modifier"
    return "level" if isinstance(difficulty, ByLevel) else None


def rungs(rule: CombinationRule, number: int, book: Rulebook) -> dict[Rung, Fraction]:
    """Each way that starting can go, with its chance; the best comes last."""
    difficulty = rule.difficulty
    if isinstance(difficulty, OpeningTest):
        weights: dict[Rung, Fraction] = {}
        for kept, weight in _kept_d20(rule.edge).items():
            rung = tested_rung(kept, number, difficulty.dc, book)
            weights[rung] = weights.get(rung, Fraction()) + weight
        return weights
    plain = plain_chance(rule, number, book)
    if rule.exact and plain is not None:
        return _neighbours(plain, book)
    match difficulty:
        case Named(version):
            rung = version.name
        case Dc(dc):
            rung = _with_edge(fifth_edition_rung(number, dc, book), rule, book)
        case ByLevel():
            rung = book.level(number).version
        case Percent(percent):
            rung = _nearest(percent, book)
    return {rung: Fraction(1)}


def chance(rule: CombinationRule, number: int, book: Rulebook) -> Fraction:
    """To open an unstarted lock with best play and no notes."""
    total = Fraction()
    for rung, weight in rungs(rule, number, book).items():
        if rung == AUTOMATIC:
            total += weight
        elif rung not in (IMPOSSIBLE, JAMS):
            named = rule.difficulty.version if isinstance(rule.difficulty, Named) else book.versions[rung]
            total += weight * version_chance(named, rule.quality)
    return total


def plain_chance(rule: CombinationRule, number: int, book: Rulebook) -> Fraction | None:
    """Of the single roll that the lock stands in for."""
    match rule.difficulty:
        case Dc(dc) | OpeningTest(dc):
            return sum((weight for kept, weight in _kept_d20(rule.edge).items() if kept + number >= dc), Fraction())
        case ByLevel():
            return Fraction(book.level(number).percent, 100)
        case Percent(percent):
            return Fraction(percent, 100)
    return None


def d100_percent(rule: CombinationRule, number: int, book: Rulebook) -> int | None:
    """The roll that a thief of a high level is offered in place of the game."""
    if isinstance(rule.difficulty, ByLevel) and not rule.exact and number >= book.ladder.d100_from_level:
        return book.level(number).percent
    return None


def fifth_edition_rung(modifier: int, dc: int, book: Rulebook) -> Rung:
    percent = 5 * max(0, min(20, 21 - dc + modifier))
    return book.fifth_edition.get((modifier, dc), book.ladder.by_percent[percent])


def tested_rung(kept: int, modifier: int, dc: int, book: Rulebook) -> Rung:
    test = book.ladder.opening_test
    if kept in (1, 20):
        return JAMS if kept == 1 else AUTOMATIC
    short = dc - kept - modifier
    return test.reached if short <= 0 else test.near_miss if short <= test.near_miss_by else test.missed


def keep(rolls: tuple[int, ...], edge: Edge | None) -> int:
    return min(rolls) if edge == "disadvantage" else max(rolls)


def _kept_d20(edge: Edge | None) -> dict[int, Fraction]:
    throws = [keep(rolls, edge) for rolls in product(range(1, 21), repeat=2 if edge else 1)]
    return {kept: Fraction(throws.count(kept), len(throws)) for kept in range(1, 21)}


def _with_edge(rung: Rung, rule: CombinationRule, book: Rulebook) -> Rung:
    letters = book.ladder.letters
    if rule.edge is None or rung not in letters:
        return rung
    shift = 1 if rule.edge == "advantage" else -1
    moved = letters[max(0, min(len(letters) - 1, letters.index(rung) + shift))]
    gain = version_chance(book.versions[moved], rule.quality) - version_chance(book.versions[rung], rule.quality)
    return rung if gain * shift < 0 else moved


def _ladder(book: Rulebook) -> dict[Rung, Fraction]:
    return {name: version_chance(book.versions[name]) for name in book.ladder.rungs}


def _nearest(percent: int, book: Rulebook) -> Rung:
    if percent in (0, 100):
        return AUTOMATIC if percent else IMPOSSIBLE
    ladder = _ladder(book)
    return min(ladder, key=lambda rung: abs(ladder[rung] - Fraction(percent, 100)))


def _neighbours(wanted: Fraction, book: Rulebook) -> dict[Rung, Fraction]:
    if not wanted:
        return {IMPOSSIBLE: Fraction(1)}
    ladder = {JAMS: Fraction(0), AUTOMATIC: Fraction(1), **_ladder(book)}
    worse = max((rung for rung in ladder if ladder[rung] <= wanted), key=ladder.__getitem__)
    if ladder[worse] == wanted:
        return {worse: Fraction(1)}
    better = min((rung for rung in ladder if ladder[rung] > wanted), key=ladder.__getitem__)
    weight = (wanted - ladder[worse]) / (ladder[better] - ladder[worse])
    return {worse: 1 - weight, better: weight}

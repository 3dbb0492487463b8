"""The ladder of versions: which rung a chance or a roll stands on."""

from fractions import Fraction

from bot.rules.combination.tables import Tables
from bot.rules.combination.version import AUTOMATIC, IMPOSSIBLE, JAMS, Quality, Rung
from bot.rules.dice import Edge


def fifth_edition_rung(modifier: int, dc: int, book: Tables) -> Rung:
    percent = 5 * max(0, min(20, 21 - dc + modifier))
    return book.fifth_edition.get((modifier, dc), book.ladder.by_percent[percent])


def tested_rung(kept: int, modifier: int, dc: int, book: Tables) -> Rung:
    test = book.ladder.opening_test
    if kept in (1, 20):
        return JAMS if kept == 1 else AUTOMATIC
    short = dc - kept - modifier
    return test.reached if short <= 0 else test.near_miss if short <= test.near_miss_by else test.missed


def with_edge(rung: Rung, edge: Edge | None, quality: Quality | None, book: Tables) -> Rung:
    letters = book.ladder.letters
    if edge is None or rung not in letters:
        return rung
    shift = 1 if edge == "advantage" else -1
    moved = letters[max(0, min(len(letters) - 1, letters.index(rung) + shift))]
    return rung if (book.chance(moved, quality) - book.chance(rung, quality)) * shift < 0 else moved


def _ladder(book: Tables) -> dict[Rung, Fraction]:
    return {name: book.chance(name) for name in book.ladder.rungs}


def nearest(percent: int | Fraction, book: Tables) -> Rung:
    if percent in (0, 100):
        return AUTOMATIC if percent else IMPOSSIBLE
    ladder = _ladder(book)
    return min(ladder, key=lambda rung: abs(ladder[rung] - Fraction(percent, 100)))


def neighbours(wanted: Fraction, book: Tables) -> dict[Rung, Fraction]:
    if not wanted:
        return {IMPOSSIBLE: Fraction(1)}
    ladder = {JAMS: Fraction(0), AUTOMATIC: Fraction(1), **_ladder(book)}
    worse = max((rung for rung in ladder if ladder[rung] <= wanted), key=ladder.__getitem__)
    if ladder[worse] == wanted:
        return {worse: Fraction(1)}
    better = min((rung for rung in ladder if ladder[rung] > wanted), key=ladder.__getitem__)
    weight = (wanted - ladder[worse]) / (ladder[better] - ladder[worse])
    return {worse: 1 - weight, better: weight}

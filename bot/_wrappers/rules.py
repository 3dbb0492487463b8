from fractions import Fraction
from typing import cast

from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.kinds import CombinationRule, Difficulty, Weights
from bot.rules.lock import Lock
from bot.rules.rulebook import Rulebook


def number_needed(difficulty: Difficulty) -> str | None:
    return difficulty.needs


def takes_edge(difficulty: Difficulty) -> bool:
    return difficulty.takes_edge


def write_difficulty(difficulty: Difficulty) -> str:
    return difficulty.write()


def rungs(rule: CombinationRule, number: int, book: Rulebook) -> Weights:
    return rule.rungs(number, book)


def plain_chance(rule: CombinationRule, number: int, book: Rulebook) -> Fraction | None:
    return rule.plain_chance(number, book)


def d100_percent(rule: CombinationRule, number: int, book: Rulebook) -> int | None:
    return rule.d100(number, book)


def combination_design(lock: Lock) -> CombinationDesign:
    return cast(CombinationDesign, lock.spec.design)

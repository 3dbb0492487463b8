from collections.abc import Iterable
from fractions import Fraction
from typing import cast

from msgspec.structs import replace

from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.kinds import CombinationRule, Difficulty, Weights
from bot.rules.dice import Dice
from bot.rules.game import Played
from bot.rules.lock import Lock
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Kit, Skill
from bot.rules.tumbler.board import TumblerLock
from bot.rules.tumbler.moves import play_auto
from bot.words import all_of, one_of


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


def auto(lock: TumblerLock, kit: Kit, skill: Skill, dice: Dice) -> Played[TumblerLock]:
    """It began at the lowest tumbler, whichever had been chosen."""
    board = lock.public
    if board.aimed and not board.ending:
        lock = replace(lock, public=replace(board, aimed=False, pick=board.pick if board.trap else min(board.unset)))
    return play_auto(lock, kit, skill, dice)


def listed(words: Iterable[str], last: str = "or") -> str:
    return {"or": one_of, "and": all_of}[last](words)


is_lock = property(lambda spec: spec.game.has_holder)

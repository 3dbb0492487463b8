"""What a player can work out about a lock or a check from its public face."""

from msgspec import Struct

from bot.rules.check import game as checks
from bot.rules.check.design import CheckDesign
from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.odds import chance
from bot.rules.combination.solver import Candidates
from bot.rules.combination.version import IMPOSSIBLE
from bot.rules.games import Design
from bot.rules.heist.state import JAM_NOISE, SNAP_NOISE
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Sheet
from bot.rules.tumbler import odds as tumbler_odds
from bot.rules.tumbler.design import TumblerDesign
from bot.rules.tumbler.turn import DIE, target

_PLENTY_OF_PICKS = 20
_LOUD_TRAPS = 0.5
"""A guess at a trap's mean noise, since its level can't be seen."""


class Outlook(Struct, frozen=True):
    shuts: float
    """The chance that it blocks the way."""
    noise: float
    """The mean."""
    snaps: float = 0
    playable: bool = True


BEYOND_THEM = Outlook(1, 0, playable=False)


def outlook(design: Design, sheet: Sheet, notes: Candidates, book: Rulebook) -> Outlook:
    """`design` is without its secrets."""
    match design:
        case CheckDesign():
            return Outlook(
                0, checks.FAILURE_NOISE * (1 - float(checks.chance(design.dc, sheet.skill(design.skill) or 0)))
            )
        case CombinationDesign():
            return _of_combination(design, sheet, notes, book)
        case TumblerDesign():
            return _of_tumblers(design, sheet, book)


def _of_combination(design: CombinationDesign, sheet: Sheet, notes: Candidates, book: Rulebook) -> Outlook:
    rule = design.rule.for_thief(sheet)
    number = getattr(sheet, rule.difficulty.needs or "", 0)
    if IMPOSSIBLE in rule.rungs(number, book):
        return BEYOND_THEM
    shuts = float(1 - chance(rule, number, book, notes))
    return Outlook(shuts, JAM_NOISE * shuts)


def _of_tumblers(design: TumblerDesign, sheet: Sheet, book: Rulebook) -> Outlook:
    question, count = tumbler_odds.ask(design, sheet, _PLENTY_OF_PICKS, book), max(design.tumblers)
    skill = question.skills[count]
    hit = min(target(count, skill.bonus), DIE) / DIE
    if hit <= 0:
        return BEYOND_THEM
    snaps = tumbler_odds.usual_turns(question) / (skill.safe_uses - 1 + skill.break_die)
    traps = count * (1 - hit) / DIE * design.rule.random_traps
    return Outlook(1 - tumbler_odds.estimate(question), SNAP_NOISE * snaps + _LOUD_TRAPS * traps, snaps)

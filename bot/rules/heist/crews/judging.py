"""What a player can work out about a lock or a check from its public face."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.check import game as checks
from bot.rules.check.design import CheckDesign
from bot.rules.combination.actions import ACTIONS
from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.dial import Dial
from bot.rules.combination.solver import Candidates, chance_from
from bot.rules.combination.version import AUTOMATIC, IMPOSSIBLE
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
    rule, opens = design.rule, 0.0
    rungs = rule.rungs(getattr(sheet, rule.difficulty.needs or "", 0), book)
    if IMPOSSIBLE in rungs:
        return BEYOND_THEM
    for rung, weight in rungs.items():
        if version := rule.difficulty.own_version or book.versions.get(rung):
            opens += weight * _chance_before_help(Dial(rule, version), notes)
        else:
            opens += weight * (rung == AUTOMATIC)
    return Outlook(1 - opens, JAM_NOISE * (1 - opens))


def _chance_before_help(dial: Dial, notes: Candidates) -> float:
    """Over each combination that the notes allow, and the help that the version would then give."""
    help_ = dial.version.help if dial.version else None
    starts = []
    for first, _, _ in sorted(notes):
        if help_ == "rule-out-first":
            starts += [replace(dial, wrong=frozenset({action})) for action in ACTIONS if action != first]
        else:
            starts.append(replace(dial, told=first) if help_ == "tell-first" else dial)
    return sum(float(chance_from(start, notes)) for start in starts) / len(starts)


def _of_tumblers(design: TumblerDesign, sheet: Sheet, book: Rulebook) -> Outlook:
    question, count = tumbler_odds.ask(design, sheet, _PLENTY_OF_PICKS, book), max(design.tumblers)
    skill = question.skills[count]
    hit = min(target(count, skill.bonus), DIE) / DIE
    if hit <= 0:
        return BEYOND_THEM
    snaps = tumbler_odds.usual_turns(question) / (skill.safe_uses - 1 + skill.break_die)
    traps = count * (1 - hit) / DIE * design.rule.random_traps
    return Outlook(1 - tumbler_odds.estimate(question), SNAP_NOISE * snaps + _LOUD_TRAPS * traps, snaps)

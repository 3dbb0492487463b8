"""The check, as one object. It has no secret."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.check.design import CheckDesign, read_check
from bot.rules.combination.solver import Candidates
from bot.rules.dice import Dice, Edge, keep, kept_d20, roll_d20
from bot.rules.events import BaseEvent, Ended, Noise
from bot.rules.game import Boostable, Game, Known, Outlook, Played, SimulatedPlayer
from bot.rules.refusals import NeedsSkill, Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.sheets import skill_bonus
from bot.rules.status import Ending, Status, check_not_ended
from bot.rules.taps import Move
from bot.rules.thief import Sheet, Thief
from bot.rules.typed import Options
from bot.words import msg

FAILURE_NOISE = 2


class SkillRolled(BaseEvent, frozen=True, tag="SkillRolled"):
    skill: str
    rolls: tuple[int, ...]
    kept: int
    bonus: int
    dc: int
    untrained: bool = False
    """The sheet lacked the skill, so it counted as +0."""


class Attempt(Struct, frozen=True, omit_defaults=True):
    skill: str
    dc: int
    ending: Ending | None = None

    @property
    def status(self) -> Status:
        return self.ending or "waiting"


class CheckState(Struct, frozen=True, tag="check"):
    public: Attempt


def chance(dc: int, bonus: int, edge: Edge | None = None) -> Fraction:
    return sum((weight for kept, weight in kept_d20(edge).items() if kept + bonus >= dc), Fraction())


class CheckGame(Game[CheckDesign, CheckState, CheckState]):
    name = "check"
    title = msg("Check", context="a row")
    options = ("check",)
    how_to_play = msg("It is a check, so play it with the Roll button on its card.")
    success = "passed"
    refuses: ClassVar[Mapping[str, str]] = {
        "key": msg("A check has no key, though it may hold one: name it in the key column of that lock."),
        "goal": msg("A check cannot be a goal. Mark the lock that the crew came for."),
        "force": msg("A check is not a lock, so it cannot be forced."),
    }
    has_holder = False
    can_be_given_up = False

    def read(self, options: Options, book: Rulebook, *, solo: bool) -> CheckDesign:
        return read_check(options.get("check", ""))

    def write(self, design: CheckDesign) -> dict[str, str]:
        return {"check": f"{design.skill} DC {design.dc}"}

    def reworded(self, design: CheckDesign, say: Callable[[str], str], skill: Callable[[str], str]) -> CheckDesign:
        return replace(design, skill=skill(design.skill))

    def start(self, design: CheckDesign, book: Rulebook, dice: Dice) -> tuple[CheckDesign, CheckState]:
        return design, CheckState(Attempt(design.skill, design.dc))

    def moves(self, state: CheckState) -> tuple[Move, ...]:
        return () if state.public.ending else (Move("roll"),)

    def play(
        self, design: CheckDesign, state: CheckState, move: Move, thief: Thief, book: Rulebook, dice: Dice
    ) -> Played[CheckState]:
        attempt = state.public
        check_not_ended(attempt.ending)
        if move.kind != "roll":
            raise Refusal(msg("That is not a move on a check."))
        bonus, untrained = skill_bonus(thief, attempt.skill)
        happened: list[BaseEvent] = []
        edge = None
        if move.boost:
            happened.append(boosted := move.boost.roll(dice))
            bonus, edge = bonus + boosted.total, boosted.edge
        rolls = roll_d20(dice, edge)
        happened.append(rolled := SkillRolled(attempt.skill, rolls, keep(rolls, edge), bonus, attempt.dc, untrained))
        if rolled.kept + bonus >= attempt.dc:
            return Played(self.end(state, "passed"), thief.kit, [*happened, Ended("passed")])
        return Played(self.end(state, "failed"), thief.kit, [*happened, Noise(FAILURE_NOISE, "check"), Ended("failed")])

    def boostable(self, state: CheckState, sheet: Sheet) -> Boostable | None:
        attempt = state.public
        lacks = NeedsSkill(attempt.skill) if sheet.skill(attempt.skill) is None else None
        return None if attempt.ending else Boostable(Move("roll"), lacks)

    def end(self, state: CheckState, ending: Ending) -> CheckState:
        return CheckState(replace(state.public, ending=self.success if ending == "open" else ending))

    def public_view(self, design: CheckDesign, state: CheckState, known: Known) -> CheckState:
        return state

    def outlook(self, design: CheckDesign, sheet: Sheet, notes: Candidates, book: Rulebook) -> Outlook:
        return Outlook(0, FAILURE_NOISE * (1 - float(chance(design.dc, sheet.skill(design.skill) or 0))))

    def choose(self, public: Attempt, player: SimulatedPlayer, dice: Dice) -> Move:
        return Move("roll")

    def skills(self, design: CheckDesign) -> tuple[str, ...]:
        return (design.skill,)

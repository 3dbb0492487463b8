"""How each kind of crew chooses. It is shown only what players see, so it cannot use a secret."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from bot.rules.assists import FORCE_NOISE, FORCE_SKILL
from bot.rules.check import game as checks
from bot.rules.combination.solver import ANY, Candidates
from bot.rules.dice import Dice, draw
from bot.rules.events import JAM_NOISE
from bot.rules.game import Outlook, SimulatedPlayer
from bot.rules.games import Design, game_of
from bot.rules.rulebook import Rulebook
from bot.rules.status import PublicState
from bot.rules.taps import Move
from bot.rules.thief import Sheet, Thief

CrewName = Literal["sensible", "careless"]
Favour = Literal["hand", "watch"]

# What the sensible crew weighs, all counted in noise.
_BLOCKED, _GOAL_LOST, _TURNING_BACK, _A_KEY, _HOPELESS = 1.0, 8.0, 2.0, 1.0, 100.0
_DETOUR_PAYS = 1 / 5
"""How often another row is hoped to hold a key or notes for the goal."""
_WORTH_A_FAVOUR = 0.9
_NAMES_A_KEY = re.compile(r"\bkeys?\b", re.IGNORECASE)


class Lead(Struct, frozen=True):
    """A row that the crew could turn to."""

    number: int
    """The how-manyth that it reached."""
    wave: int
    """Higher for rows that came in reach later."""
    name: str
    design: Design
    """Without its secrets."""
    goal: bool
    key: bool = False
    """The crew has it."""
    notes: Candidates = ANY
    force: int | None = None
    """Its DC, once forcing it is all that is left to try."""


class Meters(Struct, frozen=True):
    room: int
    """This much more noise sounds the alarm."""
    favours: int
    goals_open: bool = False


class Crew(ABC):
    careful: ClassVar[bool] = True

    def __init__(self, sheets: Sequence[Sheet], book: Rulebook, dice: Dice) -> None:
        self.sheets, self.book, self.dice = sheets, book, dice
        self._ranked: dict[tuple[Design, Candidates], list[tuple[int, Outlook]]] = {}

    def ranked(self, lead: Lead) -> list[tuple[int, Outlook]]:
        """The players by their place in `sheets`, the best for this row first."""
        known = lead.design, lead.notes
        if (found := self._ranked.get(known)) is None:
            game = game_of(lead.design)
            outlooks = enumerate(game.outlook(lead.design, sheet, lead.notes, self.book) for sheet in self.sheets)
            found = self._ranked[known] = sorted(outlooks, key=lambda each: each[1].shuts * _GOAL_LOST + each[1].noise)
        return found

    @abstractmethod
    def turn_to(self, leads: Sequence[Lead], meters: Meters) -> Lead | None:
        """None to leave."""

    def move(self, lead: Lead, public: PublicState, thief: Thief, spare_noise: int) -> Move | None:
        """None if this thief can get no further."""
        player = SimulatedPlayer(thief, lead.notes, self.careful, spare_noise)
        return game_of(lead.design).choose(public, player, self.dice)

    def favours(self, lead: Lead, public: PublicState, meters: Meters) -> tuple[Favour, ...]:
        """Those worth giving before the next move, the best first."""
        return ()


class Careless(Crew):
    careful = False

    def turn_to(self, leads: Sequence[Lead], meters: Meters) -> Lead | None:
        ways = [lead for lead in leads if lead.force is None]
        return draw(self.dice, ways) if ways else None


class Sensible(Crew):
    def turn_to(self, leads: Sequence[Lead], meters: Meters) -> Lead | None:
        if meters.goals_open or not leads:
            return None
        if len(leads) == 1:
            return leads[0]
        newest = max(lead.wave for lead in leads)
        return min(
            leads, key=lambda lead: self._cost(lead, meters) + _TURNING_BACK * (lead.wave < newest and not lead.goal)
        )

    def favours(self, lead: Lead, public: PublicState, meters: Meters) -> tuple[Favour, ...]:
        pressing = lead.goal or meters.room <= JAM_NOISE
        if meters.favours == 1 and not pressing:
            return ()  # The last is kept for the goal.
        if lead.force is not None:
            return ("watch",)
        if (at_risk := game_of(lead.design).next_move_may_jam(public, lead.notes)) is not None:
            if not at_risk:
                return ()
            return ("hand", "watch") if meters.room <= JAM_NOISE else ("hand",)
        view = self.ranked(lead)[0][1]
        worth: dict[Favour, float] = {"watch": view.noise, "hand": view.snaps + view.shuts * _GOAL_LOST}
        least = 0 if pressing else _WORTH_A_FAVOUR
        return tuple(sorted((each for each in worth if worth[each] > least), key=lambda each: -worth[each]))

    def _cost(self, lead: Lead, meters: Meters) -> float:
        if lead.key:
            return -_HOPELESS
        if lead.force is not None:
            best = max(float(checks.chance(lead.force, sheet.skill(FORCE_SKILL) or 0)) for sheet in self.sheets)
            return _HOPELESS if not best else 0 if lead.goal else FORCE_NOISE / best
        view = self.ranked(lead)[0][1]
        if not view.playable:
            return _HOPELESS
        if lead.goal:
            return view.shuts * _GOAL_LOST * _DETOUR_PAYS
        cost = view.noise + view.shuts * (_GOAL_LOST if meters.room <= JAM_NOISE else _BLOCKED)
        return cost - _A_KEY if _NAMES_A_KEY.search(lead.name) else cost


CREWS: dict[CrewName, type[Crew]] = {"sensible": Sensible, "careless": Careless}

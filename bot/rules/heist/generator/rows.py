"""Gives a layout its words, and its numbers at any heat: from 0, gentle, to 1, fierce."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.assists import FORCE_SKILL
from bot.rules.combination.kinds import HIGHEST_DC
from bot.rules.dice import Dice, draw
from bot.rules.heist.crews.odds import filled_in
from bot.rules.heist.generator.layout import Slot
from bot.rules.heist.generator.setting import Commission, Obstacle, Role, Setting
from bot.rules.heist.plan import PlanRow, Rows
from bot.rules.heist.when import When
from bot.rules.rulebook import Rulebook
from bot.rules.spec import read_spec
from bot.rules.thief import Thief
from bot.rules.tumbler.maps import CubeMap, HiddenTrap, random_map, write_map

Span = tuple[float, float]
"""A number at heat 0, and at heat 1."""
# Each is over a usual bonus. The ways in stay mild, so that few runs end at the door.
_CHECKS: dict[Role, Span] = {"climb": (3, 8), "patrol": (4, 11), "getaway": (2, 7)}
_A_CHECK, _RISKY = (3, 12), (9, 13)
_COMBINATIONS: dict[Role, Span] = {"entrance": (2, 4), "door": (2, 5), "vault": (13, 16)}
_FORGIVING = (2, 7)
_TUMBLERS: dict[Role, Span] = {"entrance": (2, 4), "door": (2, 5)}
_SOME_TUMBLERS = (2, 6)
_TRAP_LEVELS: dict[Role, Span] = {"holder": (-2, 2), "stash": (0, 3), "clue": (-2, 2)}
_FORCE: dict[Role, int] = {"entrance": 6, "door": 7, "vault": 12}
_TOP_LEVEL = 3
_INSTEAD: dict[Role, tuple[Role, ...]] = {"clue": ("stash", "hazard", "door"), "stash": ("door",)}
"""Where words come from, for a setting that has run out of a role's own."""
_WHEN = {"patrol": When("noise", 3), "getaway": When("leaving")}
_RISKS = {"patrol": "1 noise + 1d6 damage", "getaway": "2 noise + 2d6 damage"}


class Dressed:
    def __init__(
        self, slots: list[Slot], setting: Setting, job: Commission, thieves: Sequence[Thief], book: Rulebook, dice: Dice
    ) -> None:
        """With no `thieves`, the numbers suit a usual one, so that a given thief's strengths and weaknesses show."""
        self._slots = [slot for slot in slots if slot.role not in _WHEN or setting.shared(slot.role, "check")]
        self._setting, self._job, self._book, self._dice = setting, job, book, dice
        self._brand, self._dropped = draw(dice, setting.makes), draw(dice, setting.dropped_keys)
        self._words: list[Obstacle] = []
        for slot in self._slots:
            self._words.append(self._words_for(slot))
        skills = [FORCE_SKILL, *(each.skill for each in self._words if each.skill)]
        self._sheets = [thief.sheet for thief in filled_in(thieves, book, skills)]
        # Each row rounds its numbers at its own point, so that a little more heat changes one row at a time.
        self._rounding = [(dice(100) - 1) / 100 for _ in slots]
        self._quality = [draw(dice, ("", "", "weathered")) if slot.role == "entrance" else "" for slot in self._slots]
        self._maps: dict[tuple[int, int], tuple[CubeMap, list[int]]] = {}

    def rows(self, heat: float) -> Rows:
        """From the street to the prize."""
        return tuple(self._row(at, heat) for at in range(len(self._slots)))

    def _words_for(self, slot: Slot) -> Obstacle:
        own: Obstacle | None = getattr(self._job, slot.role, None)
        if slot.role in ("vault", "prize") and own:
            return own
        if own and own.suits(slot.game) and own not in self._words and not slot.clues:
            return own
        shared = (self._setting.shared(role, slot.game) for role in (slot.role, *_INSTEAD.get(slot.role, ())))
        free = next(filter(None, ([each for each in words if each not in self._words] for words in shared)))
        skills = {each.skill for each in self._words if each.skill}
        return draw(self._dice, [each for each in free if each.skill not in skills] or free)

    def _row(self, at: int, heat: float) -> PlanRow:
        slot, words = self._slots[at], self._words[at]
        drops_key = slot.role != "holder" and any(each.key == at + 1 for each in self._slots)
        texts = {
            "description": f"{words.description} {(slot.make or self._brand).mark}"
            if slot.of_the_make
            else words.description,
            "inside": f"{words.inside} {self._dropped}" if drops_key else words.inside,
            "notes": words.notes,
            "mishap": words.mishap,
        }
        options = {column: text.replace("{owner}", self._job.owner) for column, text in texts.items()}
        spec = read_spec(slot.game, {"name": words.name, **options, **self._rules(at, heat)}, self._book, solo=True)
        return PlanRow(
            0,
            spec,
            at + 1,
            after=tuple((id_,) for id_ in slot.after),
            key=slot.key,
            loot=words.loot,
            goal=slot.goal,
            clues=slot.clues,
            when=_WHEN.get(slot.role),
        )

    def _rules(self, at: int, heat: float) -> dict[str, str]:
        slot, skill = self._slots[at], self._words[at].skill

        def scaled(span: Span) -> int:
            return int(span[0] + (span[1] - span[0]) * heat + self._rounding[at])

        if skill:
            dc = _dc(self._best(skill) + scaled(_RISKY if slot.risky else _CHECKS.get(slot.role, _A_CHECK)))
            return {"check": f"{skill} {dc}", "risk": "blocks + 2 noise" if slot.risky else _RISKS.get(slot.role, "")}
        force = {"force": _dc(self._best(FORCE_SKILL) + _FORCE[slot.role])} if slot.role in _FORCE else {}
        if slot.game == "tumbler":
            bonus = max(self._book.skill(each, "standard").bonus for each in self._sheets)
            count = scaled(_TUMBLERS.get(slot.role, _SOME_TUMBLERS)) + bonus
            cube_map = self._map(at, count, scaled(_TRAP_LEVELS.get(slot.role, (0, 0))))
            return {"map": write_map(cube_map), "traps": "random" if slot.role in _TRAP_LEVELS else "none", **force}
        over = scaled(_COMBINATIONS.get(slot.role, _FORGIVING))
        return {
            "difficulty": _goal_version(slot) or _dc(max(each.modifier or 0 for each in self._sheets) + over),
            "make": (slot.make or self._brand).name if slot.of_the_make else "",
            "quality": self._quality[at],
            "theme": self._setting.theme if slot.goal or self._words[at].suits(slot.game) else "",
            **force,
        }

    def _best(self, skill: str) -> int:
        return max(each.skills[skill] for each in self._sheets)

    def _map(self, at: int, count: int, levels: int) -> CubeMap:
        """With traps whose levels add up to `levels`, and none under the pick at the start."""
        if (at, count) not in self._maps:
            order = sorted(range(1, count), key=lambda _: self._dice(100))
            self._maps[at, count] = random_map(count, self._dice), order
        cube_map, order = self._maps[at, count]
        spread = zip(order, range(levels, 0, -_TOP_LEVEL), strict=False)
        return replace(cube_map, traps=tuple(HiddenTrap(cube, min(left, _TOP_LEVEL)) for cube, left in spread))


def _goal_version(slot: Slot) -> str | None:
    """The prize forgives nothing. A second goal, with its fewer clues, forgives a little."""
    return "A" if slot.role == "prize" else "E" if slot.goal else None


def _dc(number: int) -> str:
    return f"DC {max(1, min(HIGHEST_DC, number))}"

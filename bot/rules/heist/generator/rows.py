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
from bot.rules.rulebook import Rulebook
from bot.rules.spec import read_spec
from bot.rules.thief import Thief
from bot.rules.tumbler.maps import CubeMap, HiddenTrap, random_map, write_map

Span = tuple[float, float]
"""A number at heat 0, and at heat 1."""

# Each is over the crew's best bonus. The ways in stay mild, so that few runs end at the door.
_DCS: dict[Role, Span] = {
    "entrance": (5, 12),
    "climb": (4, 10),
    "door": (5, 16),
    "hazard": (5, 16),
    "holder": (6, 14),
    "vault": (13, 17),
    "stash": (12, 16),
    "prize": (11, 16),
}
_TUMBLERS: dict[Role, Span] = {"entrance": (3, 5), "door": (3, 7), "holder": (2, 6), "stash": (5, 7), "prize": (3, 7)}
_TRAP_LEVELS: dict[Role, Span] = {"door": (-1, 6), "holder": (-2, 4), "stash": (2, 5), "prize": (0, 9)}
_QUALITIES: dict[Role, tuple[str, ...]] = {
    "entrance": ("", "", "weathered"),
    "stash": ("", "spiked"),
    "prize": ("", "spiked"),
}
_FORCE: dict[Role, int] = {"entrance": 8, "door": 9, "vault": 12, "prize": 10}
_TOP_LEVEL = 3


class Dressed:
    def __init__(
        self, slots: list[Slot], setting: Setting, job: Commission, thieves: Sequence[Thief], book: Rulebook, dice: Dice
    ) -> None:
        self._slots, self._setting, self._job, self._book, self._dice = slots, setting, job, book, dice
        self._brand, self._dropped = draw(dice, setting.makes), draw(dice, setting.dropped_keys)
        self._words: list[Obstacle] = []
        for slot in slots:
            self._words.append(self._words_for(slot))
        skills = [FORCE_SKILL, *(each.skill for each in self._words if each.skill)]
        self._sheets = [thief.sheet for thief in filled_in(thieves, book, skills)]
        # Each row rounds its numbers at its own point, so that a little more heat changes one row at a time.
        self._rounding = [(dice(100) - 1) / 100 for _ in slots]
        self._quality = [draw(dice, _QUALITIES.get(slot.role, ("",))) for slot in slots]
        self._movement = [
            draw(dice, ("manual", "2d4")) if slot.role in ("prize", "stash") else "manual" for slot in slots
        ]
        self._maps: dict[tuple[int, int], tuple[CubeMap, list[int]]] = {}

    def rows(self, heat: float) -> Rows:
        """From the street to the prize."""
        order = sorted(enumerate(self._slots), key=lambda each: (each[1].stage, each[1].role == "prize"))
        return tuple(self._row(at, heat) for at, _ in order)

    def _words_for(self, slot: Slot) -> Obstacle:
        own: Obstacle | None = getattr(self._job, slot.role, None)
        if slot.role in ("vault", "prize") and own:
            return own
        if own and own.suits(slot.game) and own not in self._words:
            return own
        free = [each for each in self._setting.shared(slot.role, slot.game) if each not in self._words]
        skills = {each.skill for each in self._words if each.skill}
        return draw(self._dice, [each for each in free if each.skill not in skills] or free)

    def _row(self, at: int, heat: float) -> PlanRow:
        slot, words = self._slots[at], self._words[at]
        drops_key = slot.role != "holder" and any(each.key == at + 1 for each in self._slots)
        texts = {
            "description": f"{words.description} {self._brand.mark}" if slot.of_the_make else words.description,
            "inside": f"{words.inside} {self._dropped}" if drops_key else words.inside,
            "notes": words.notes,
        }
        options = {column: text.replace("{owner}", self._job.owner) for column, text in texts.items()}
        spec = read_spec(slot.game, {"name": words.name, **options, **self._rules(at, heat)}, self._book, solo=True)
        after = tuple((id_,) for id_ in slot.after)
        return PlanRow(0, spec, at + 1, after=after, key=slot.key, loot=words.loot, goal=slot.role == "prize")

    def _rules(self, at: int, heat: float) -> dict[str, str]:
        slot, skill = self._slots[at], self._words[at].skill

        def scaled(span: Span) -> int:
            return int(span[0] + (span[1] - span[0]) * heat + self._rounding[at])

        if skill:
            return {"check": f"{skill} {_dc(self._best(skill) + scaled(_DCS[slot.role]))}"}
        force = {"force": _dc(self._best(FORCE_SKILL) + _FORCE[slot.role])} if slot.role in _FORCE else {}
        if slot.game == "tumbler":
            count = scaled(_TUMBLERS[slot.role]) + max(
                self._book.skill(each, "standard").bonus for each in self._sheets
            )
            second = slot.role == "door" and slot.stage == 1  # A loud trap there would end runs too soon.
            cube_map = self._map(at, count, 0 if second else scaled(_TRAP_LEVELS.get(slot.role, (0, 0))))
            return {"map": write_map(cube_map), "movement": self._movement[at], **force}
        return {
            "difficulty": _dc(max(each.modifier or 0 for each in self._sheets) + scaled(_DCS[slot.role])),
            "make": self._brand.name if slot.of_the_make else "",
            "quality": self._quality[at],
            "theme": self._setting.theme if self._words[at].suits(slot.game) else "",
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


def _dc(number: int) -> str:
    return f"DC {max(1, min(HIGHEST_DC, number))}"

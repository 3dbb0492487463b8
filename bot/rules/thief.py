"""A thief's sheet and picks."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from bot.rules.skills import bonus_for
from bot.words import msg

Grade = Literal["cheap", "standard", "fine"]
GRADES: tuple[Grade, ...] = get_args(Grade)
TOP_BONUS = 5
MOST_PICKS = 99
MODIFIERS = (-10, 50)
LEVELS = (1, 99)
MOST_SKILLS = 25
SKILL_LIMIT = 40


class Rank(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[^\W\d_][\w ]{0,19}$")]
    bonus: Annotated[int, Meta(ge=0, le=TOP_BONUS)]
    safe_uses: Annotated[int, Meta(ge=1, le=100)]
    break_die: Annotated[int, Meta(ge=1, le=100)]
    from_modifier: Annotated[int, Meta(ge=MODIFIERS[0], le=MODIFIERS[1])] | None = None
    from_level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[1])] | None = None
    """What earns it, for a sheet that names no rank."""


class PickGrade(Struct, frozen=True, forbid_unknown_fields=True):
    uses_percent: Annotated[int, Meta(ge=1, le=500)]
    """Of the rank's safe uses, rounded up."""
    bonus: Annotated[int, Meta(ge=0, le=TOP_BONUS)] = 0
    bonus_from: int = 1
    """The lowest lock difficulty on which the bonus counts."""


class Picks(Struct, frozen=True, array_like=True):
    count: int = 0
    wear: int = 0
    """Uses of the one pick of this grade that has been started on."""


class Kit(Struct, frozen=True):
    cheap: Picks = Picks()
    standard: Picks = Picks(3)
    fine: Picks = Picks()
    in_hand: Grade = "standard"

    def picks(self, grade: Grade) -> Picks:
        picks: Picks = getattr(self, grade)
        return picks

    def with_picks(self, grade: Grade, picks: Picks) -> "Kit":
        return structs.replace(self, **{grade: picks})

    @property
    def stocked(self) -> tuple[Grade, ...]:
        return tuple(grade for grade in GRADES if self.picks(grade).count)


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    """Empty until the player names their thief."""
    modifier: int | None = None
    level: int | None = None
    rank: str | None = None
    bonus: int | None = None
    skills: dict[str, int] = {}
    """Bonuses for checks, by the skill's name."""
    reliable: bool = False
    """On a DC or a test, a d20 under 10 counts as 10."""

    def skill(self, name: str) -> int | None:
        return bonus_for(name, self.skills)


class GivenThief(Struct, frozen=True):
    """The character that a heist comes with."""

    sheet: Sheet
    picks: int = 3

    def copy(self, heist: int) -> "Thief":
        return Thief(self.sheet, Kit(standard=Picks(self.picks)), heist=heist)


class Thief(Struct, frozen=True):
    sheet: Sheet = Sheet()
    kit: Kit = Kit()
    id: int = 0
    """0 for someone without a sheet."""
    edits: int = 0
    """Counts changes made by hand, which a lock's log points out."""
    heist: int = 0
    """Set on a player's copy of a given thief, which is played there alone and can't be edited."""

    @property
    def name(self) -> str:
        return self.sheet.name or msg("Unnamed thief")


class Skill(Struct, frozen=True):
    """A thief's numbers for one grade of pick on one lock."""

    rank: str
    bonus: int
    safe_uses: int
    break_die: int


def skill_of(sheet: Sheet, rank: Rank, grade: PickGrade, difficulty: int) -> Skill:
    bonus = rank.bonus if sheet.bonus is None else sheet.bonus
    if difficulty >= grade.bonus_from:
        bonus += grade.bonus
    safe_uses = -(-rank.safe_uses * grade.uses_percent // 100)
    return Skill(rank.name, min(bonus, TOP_BONUS), safe_uses, rank.break_die)

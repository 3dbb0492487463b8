"""What every game offers. bot/rules/games.py has the table of them."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.rules.dice import Dice
from bot.rules.events import BaseEvent
from bot.rules.refusals import NeedsNumber, NeedsSkill, Refusal
from bot.rules.taps import Control, Move
from bot.rules.thief import Kit, Sheet, Skill, Thief
from bot.rules.typed import Options

if TYPE_CHECKING:
    from bot.rules.combination.design import CombinationDesign
    from bot.rules.combination.solver import Candidates
    from bot.rules.combination.theme import Theme
    from bot.rules.rulebook import Rulebook
    from bot.rules.status import Ending

D = TypeVar("D")
S = TypeVar("S")
V = TypeVar("V")


class Played(Struct, Generic[S], frozen=True):
    lock: S
    kit: Kit
    events: list[BaseEvent]


class Known(Struct, frozen=True):
    """What the table knows, besides what the lock itself has shown."""

    notes: "Candidates | None" = None
    thief: Thief | None = None
    """The holder's."""
    skill: Skill | None = None
    reveals: bool = False
    """It was a solo lock, and has ended."""


class Boostable(Struct, frozen=True):
    move: Move
    lacks: NeedsNumber | NeedsSkill | None
    """What the thief's sheet must be given first."""


class Game(ABC, Generic[D, S, V]):
    """Over its design (as the GM describes it), its state and its public view. Each is tagged with the game's name.

    A state has a `public` part, which is a `PublicState`; the rest of it is secret.
    """

    name: ClassVar[str]
    options: ClassVar[tuple[str, ...]]
    command: ClassVar[str]
    """What plays it, for those who prefer typing."""
    uses_picks: ClassVar[bool] = False
    can_be_loud: ClassVar[bool] = True
    """Whether playing it can make noise that is heard under `noise: traps`."""
    is_lock: ClassVar[bool] = True
    """If not, nobody holds it or gives it up, it takes no key, and it can be no goal."""

    @abstractmethod
    def read(self, options: Options, book: "Rulebook", *, solo: bool) -> D: ...

    @abstractmethod
    def write(self, design: D) -> dict[str, str]:
        """The options that read back as this design."""

    @abstractmethod
    def start(self, design: D, book: "Rulebook", dice: Dice) -> tuple[D, S]:
        """Also gives the design with whatever was drawn filled in."""

    @abstractmethod
    def moves(self, state: S) -> tuple[Move, ...]:
        """Those that take it forward, judged by its public part."""

    @abstractmethod
    def play(self, design: D, state: S, move: Move, thief: Thief, book: "Rulebook", dice: Dice) -> Played[S]: ...

    @abstractmethod
    def end(self, state: S, ending: "Ending") -> S:
        """By decree."""

    @abstractmethod
    def public_view(self, design: D, state: S, known: Known) -> V: ...

    def as_it_stands(self, design: D, state: S) -> D:
        """With what the GM's controls have changed."""
        return design

    def edited(self, design: D, changes: Options, book: "Rulebook") -> D:
        """With those options in place of its own. What they leave alone of a drawn secret stays."""
        return self.read({**self.write(design), **changes}, book, solo=False)

    def gm_view(self, state: S) -> tuple[Any, ...]:
        """The secrets still in it, beyond those of its design."""
        return ()

    def overrule(self, state: S, control: Control, dice: Dice) -> tuple[S, list[BaseEvent]]:
        """A GM's control that is this game's own."""
        raise Refusal("That control is for another kind of lock.")

    def hand_helps(self, view: V) -> bool:
        """Whether, for all that the table can see, a hand would do something just now."""
        return False

    def lend_hand(self, state: S, view: V, dice: Dice) -> tuple[S, list[BaseEvent]]:
        raise Refusal("A hand is no help here.")

    def skill(self, state: S, thief: Thief, book: "Rulebook") -> Skill | None:
        return None

    def boostable(self, state: S, sheet: Sheet) -> Boostable | None:
        """If the move that is due stands on a d20, and so takes a boost."""
        return None

    def chance_on_starting(
        self, state: S, sheet: Sheet, notes: "Candidates | None", book: "Rulebook"
    ) -> Fraction | None:
        """If whoever starts it fixes its odds."""
        return None

    def theme(self, design: D) -> "Theme | None":
        return None

    def of_a_make(self, design: D) -> "CombinationDesign | None":
        """The design, if it shares its secret with a make."""
        return None

    def possible(self, state: S) -> "Candidates | None":
        """What it has shown of its make."""
        return None

    def redrawn(self, design: D) -> D:
        """Without a secret that a player could carry to the next game, so that it is drawn afresh."""
        return design

    def from_outside(self, design: D) -> D:
        """Without any secret: as the crew sees it before it is posted."""
        return self.redrawn(design)

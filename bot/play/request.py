"""Who is asking, where, and what came of it."""

from msgspec import Struct

from bot.rules.dice import Dice
from bot.rules.effects import News, PostCard, Repaint
from bot.rules.events import Person
from bot.rules.heist.recap import Recap
from bot.rules.heist.state import Heist
from bot.rules.refusals import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Kit
from bot.rules.views import Dm, LockView
from bot.store import bookkeeping, gms
from bot.store.database import Transaction
from bot.words import ENGLISH, Language


class Caller(Struct, frozen=True):
    interaction: int
    person: Person
    place: int
    """The server; outside one, the channel."""
    channel: int
    notebook: int
    """The channel, or a public thread's parent."""
    manages_server: bool = False
    alone: bool = False
    """In a DM with the bot, where everything is solo."""
    has_bot: bool = True
    """False where the app is installed only to a user, and can do nothing but answer."""
    language: Language = ENGLISH
    """For the text of a plan that is made now, and for files that the worker writes."""


class Request(Struct, frozen=True):
    """One transaction on behalf of one caller."""

    db: Transaction
    book: Rulebook
    dice: Dice
    now: float
    caller: Caller

    @property
    def user(self) -> int:
        return self.caller.person.id

    @property
    def place(self) -> int:
        return self.caller.place

    @property
    def channel(self) -> int:
        return self.caller.channel

    def acts_for(self, gm: int | None, user: int | None = None) -> bool:
        """Whether the caller, or `user`, is that GM or one of their co-GMs."""
        user = user or self.user
        return gm is not None and (user == gm or user in gms.co_gms(self.db, self.place, gm))

    def claim(self) -> None:
        """Saved with the move itself, so that no interaction is played twice."""
        if not bookkeeping.first_sight(self.db, self.caller.interaction, self.now):
            raise Refusal("That was done already. /lock show shows where things stand.")


class Outcome(Struct, frozen=True):
    """What there is to show after a transaction."""

    lock: LockView | None = None
    """The lock that was acted on."""
    stale: bool = False
    """The button was out of date, so nothing was played."""
    refusal: Refusal | None = None
    """One whose answer needs the lock: a button to take over or give up, or a form."""
    kit: Kit | None = None
    """The caller's, with a refusal."""
    posted: LockView | None = None
    """A new lock, which has no card yet."""
    others: tuple[LockView, ...] = ()
    """Other locks whose cards now show something old."""
    began: Heist | None = None
    alarm: Heist | None = None
    recap: Recap | None = None
    letters: tuple[Dm, ...] = ()
    """The DMs."""
    news: tuple[News, ...] = ()
    """Any other announcement."""
    cards: tuple[PostCard | Repaint, ...] = ()
    """Any other card to post or repaint."""
    passed_over_newer: bool = False
    """A command that named no lock went to the one that the caller holds, though a newer one is in play."""

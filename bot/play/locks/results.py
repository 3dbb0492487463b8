"""What a move gives back: the lock as the table now sees it, and whether the move was played."""

from msgspec import Struct

from bot.rules.refusals import Refusal, Taken
from bot.rules.thief import Kit
from bot.rules.views import LockView


class Moved(Struct, frozen=True):
    lock: LockView
    passed_over_newer: bool = False
    """A command that named no lock went to the one that the caller holds, though a newer one is in play."""


class Refused(Struct, frozen=True):
    """For a refusal whose answer needs the lock: a button to take over or give up, or a form. Others are raised."""

    lock: LockView
    refusal: Refusal
    kit: Kit | None = None
    """The caller's, if another pick might get them on."""
    passed_over_newer: bool = False


class Stale(Struct, frozen=True):
    """The button was out of date, so nothing was played."""

    lock: LockView
    taken: Taken | None = None
    """If another player has the lock now."""


MoveResult = Moved | Refused | Stale

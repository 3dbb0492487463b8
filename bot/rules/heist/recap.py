"""A heist's story, from its locks' endings and its players' totals."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules import events
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry, Person
from bot.rules.games import game_of
from bot.rules.heist.state import Heist
from bot.rules.heist.tally import Tally
from bot.rules.lock import Lock
from bot.rules.status import Status


class LockStory(Struct, frozen=True):
    name: str
    status: Status
    removed: bool
    theme: Theme | None
    entries: tuple[Entry, ...]
    """Of its log, at least the one that ended it."""
    id: int = 0

    @property
    def ended_by(self) -> Entry | None:
        endings = (
            entry
            for entry in reversed(self.entries)
            if any(isinstance(event, events.Ended) and event.ending == self.status for event in entry.events)
        )
        return next((entry for entry in endings if not entry.undone), None)


class Recap(Struct, frozen=True):
    heist: Heist
    locks: tuple[LockStory, ...]
    players: tuple[tuple[Person, Tally], ...] = ()


def story(lock: Lock, entries: Sequence[Entry]) -> LockStory:
    design = lock.spec.design
    theme = game_of(design).theme(design)
    return LockStory(lock.spec.name, lock.game.public.status, lock.removed, theme, tuple(entries), lock.id)

"""A heist's story, counted from its locks' public logs."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.rules import events
from bot.rules.combination import events as combination_events
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry, Person
from bot.rules.games import game_of
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.rules.status import Status
from bot.rules.tumbler import events as tumbler_events


class Tally(Struct):
    errors: int = 0
    traps_disarmed: int = 0
    traps_sprung: int = 0
    picks_lost: int = 0
    damage: int = 0


class LockStory(Struct, frozen=True):
    name: str
    status: Status
    removed: bool
    theme: Theme | None
    entries: tuple[Entry, ...]

    @property
    def ended_by(self) -> Entry | None:
        if self.status in ("locked", "stiff"):
            return None
        endings = (entry for entry in reversed(self.entries) if events.Ended(self.status) in entry.events)
        return next((entry for entry in endings if not entry.undone), None)


class Recap(Struct, frozen=True):
    heist: Heist
    locks: tuple[LockStory, ...]


def story(lock: Lock, entries: Sequence[Entry]) -> LockStory:
    design = lock.spec.design
    theme = game_of(design).theme(design)
    return LockStory(lock.spec.name, lock.game.public.status, lock.removed, theme, tuple(entries))


def tallies(locks: Iterable[LockStory]) -> list[tuple[Person, Tally]]:
    """For each player. What the GM took back doesn't count."""
    counted: dict[int, tuple[Person, Tally]] = {}
    for lock in locks:
        erred_last = Tally()
        for entry in lock.entries:
            if entry.undone:
                continue
            if isinstance(entry.events[0], events.Ruled):
                erred_last.errors -= entry.events[0].what == "unjam"
                continue
            tally = counted.setdefault(entry.by.id, (entry.by, Tally()))[1]
            for event in entry.events:
                match event:
                    case combination_events.Guessed(result="stiff" | "forgiven" | "jam"):
                        tally.errors += 1
                        erred_last = tally
                    case tumbler_events.Disarmed(steps_left=0):
                        tally.traps_disarmed += 1
                    case tumbler_events.Sprang():
                        tally.traps_sprung += 1
                    case tumbler_events.Worn(snapped=True):
                        tally.picks_lost += 1
                    case events.Harmed():
                        tally.damage += sum(event.rolls)
    return list(counted.values())

"""One name for a person, on cards, in logs and in recaps."""

from collections.abc import Iterable, Iterator
from itertools import count

from bot.play.request import Request
from bot.rules.events import Person
from bot.rules.thief import Thief
from bot.rules.typed import shortened
from bot.store import names


def as_player(request: Request, person: Person, thief: Thief) -> Person:
    """Under their thief's name, but not a heist's thief's, whom all share. The second Wick here is "Wick (Bob)"."""
    db, wanted = request.db, person.name if thief.heist else thief.sheet.name or person.name
    for called in _choices(wanted, person.name):
        if not names.is_taken(db, request.channel, called, but=person.id):
            break
    names.save(db, request.place, request.channel, person.id, person.name, called, request.now)
    return Person(person.id, called)


def _choices(wanted: str, own: str) -> Iterator[str]:
    """Cut short, since cards show 32 characters of a name."""
    yield shortened(wanted, 32)
    if wanted != own:
        yield f"{shortened(wanted, 17)} ({shortened(own, 12)})"
    for number in count(2):
        yield f"{shortened(wanted, 26)} {number}"


def remember(request: Request, person: Person) -> None:
    """A GM or a co-GM, who goes by their own name."""
    if person.name:
        names.save(request.db, request.place, request.channel, person.id, person.name, None, request.now)


def own_names(request: Request, users: Iterable[int]) -> dict[int, str]:
    return {user: names.own(request.db, request.place, user) for user in users}

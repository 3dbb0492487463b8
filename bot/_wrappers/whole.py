"""What used to load a whole log or list, or delete in one go."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from bot._wrappers.outcome import whole_recap
from bot.cards import exports as export_cards
from bot.cards import ids, reference
from bot.cards.gms import settings as gm_cards
from bot.cards.heists import recap as recap_cards
from bot.cards.locks.log import entry_lines, log_frame
from bot.cards.locks.story import as_file
from bot.cards.pages import paged
from bot.cards.parts import Card, Download
from bot.files.heist_file import write_plan
from bot.files.settings import lines_above
from bot.host import jobs
from bot.host.worker import Worker
from bot.play.heists import exporting, runs
from bot.play.locks import views as lock_views
from bot.play.locks.finding import Tapped
from bot.play.privacy import own_data
from bot.play.request import Request
from bot.rules.combination.notebook import Make, Note
from bot.rules.events import Entry, Person
from bot.rules.heist.plan import PlanRow
from bot.rules.heist.recap import LockStory, Recap
from bot.rules.heist.tally import Tally, by_player, credit
from bot.rules.listings import ITEMS_A_PAGE, Listed, page_bounds
from bot.rules.lock import Lock
from bot.rules.spec import LockSpec
from bot.rules.tumbler.odds import Question, TumblerOdds
from bot.rules.views import LockView
from bot.store import deletions, forgetting, locks, log
from bot.store import makes as stored_makes
from bot.store.database import Transaction
from bot.store.records import LAST_ID

P = ParamSpec("P")
T = TypeVar("T")


def _with_whole_logs(function: Callable[Concatenate[Request, P], T]) -> Callable[..., T]:
    def filled(request: Request, result: Any) -> Any:
        match result:
            case Recap():
                return whole_recap(request, result)
            case tuple():
                return tuple(filled(request, each) for each in result)
        return result

    @functools.wraps(function)
    def call(request: Request, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = filled(request, function(request, *args, **kwargs))
        return result

    return call


def _export(request: Request) -> tuple[list[LockSpec], Recap]:
    rows, story = exporting.export(request)
    return [row.spec for row in rows], story


export_heist = _with_whole_logs(_export)
heist_status = _with_whole_logs(runs.status)
recap = _with_whole_logs(lock_views.recap)
story_of = _with_whole_logs(runs.story_of)


def tallies(locks: Iterable[LockStory]) -> list[tuple[Person, Tally]]:
    credits = (
        credit(entry, (lock.entries[earlier] for earlier in reversed(range(place))))
        for lock in locks
        for place, entry in enumerate(lock.entries)
        if not entry.undone
    )
    return [(person, replace(tally, taps=0)) for person, tally in by_player(credits)]


def recap_card(recap: Recap, page: int = 0) -> Card:
    return recap_cards.recap_card(replace(recap, players=tuple(tallies(recap.locks))), page)


def export_card(specs: list[LockSpec], recap: Recap) -> Card:
    story = recap_cards.log_heading(recap)
    for lock in recap.locks:
        story += [*recap_cards.lock_heading(lock), *as_file(lock.entries, lock.theme)]
    rows = tuple(PlanRow(0, spec, id_) for id_, spec in enumerate(specs, 1))
    heist_file = export_cards.heist_file_card(write_plan(rows, lines_above(recap.heist)), recap.heist)
    return heist_file.plus(Download("log.txt", "\n".join([*story, ""]).encode()))


def whole_log(request: Request, which: Tapped) -> tuple[LockView, tuple[Entry, ...]]:
    return lock_views.show(request, which), log.newest(request.db, which.lock)


def log_card(lock: LockView, entries: tuple[Entry, ...], at: ids.Page) -> Card:
    return log_frame(
        lock, *paged((line for entry in entries for line in entry_lines(lock, entry)), at, last_first=True)
    )


def notebook(request: Request) -> list[Note]:
    return stored_makes.notebook(request.db, request.caller.notebook, hidden_too=False)


def own_makes(request: Request) -> list[Make]:
    return stored_makes.of_maker(request.db, stored_makes.Maker(request.user, request.place))


def _listed(items: list[T], at: ids.Page) -> Listed[T]:
    number, pages, skip = page_bounds(at.page, len(items))
    return Listed(items[skip : skip + ITEMS_A_PAGE], number, pages)


def notebook_card(notes: list[Note], at: ids.Page) -> Card:
    return reference.notebook_card(_listed(notes, at))


def makes_card(makes: list[Make], at: ids.Page) -> Card:
    return gm_cards.makes_card(_listed(makes, at))


def data_card(name: str, data: bytes) -> Card:
    return export_cards.own_data_card(export_cards.ExportFile(name, data))


def export_own_data(request: Request) -> dict[str, Any]:
    found: dict[str, Any] = {"user": str(request.user)}
    for name, section in own_data.SECTIONS.items():
        found[name], after = section(request.db, request.user, (0, 0))
        while after:
            items, after = section(request.db, request.user, after)
            found[name] += items
    return found


def delete_own_data(request: Request) -> None:
    chore = deletions.add(request.db, deletions.ForgetUser(request.user, forgetting.EVERYTHING))
    while deletions.advance(request.db, chore):
        pass


def forget_user(db: Transaction, user: int) -> None:
    while forgetting.forget_belongings(db, user):
        pass


def forget_player(db: Transaction, user: int) -> None:
    at = forgetting.forget_taps(db, user, None)
    while at:
        at = forgetting.forget_taps(db, user, at)


def by_user(db: Transaction, user: int) -> list[tuple[int, str, str]]:
    return [(lock, name, happened) for lock, _, name, happened in log.taps_of(db, user, (0, 0), -1)]


def naming(db: Transaction, user: int) -> list[Lock]:
    found = {lock for lock, _, _ in by_user(db, user)} | {lock.id for lock in locks.reserved_for(db, user, LAST_ID, -1)}
    return [lock for each in sorted(found) if (lock := locks.load(db, each))]


async def odds(self: Worker, user: int, question: Question) -> TumblerOdds:
    return await self.run(user, jobs.TUMBLER_ODDS, question)

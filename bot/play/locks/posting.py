"""Putting a new lock on the table."""

from msgspec.structs import replace

from bot.play import people
from bot.play.gms.settings import house_rules
from bot.play.heists.loading import survey
from bot.play.locks import room
from bot.play.locks.makes import make_for, take_notes
from bot.play.locks.showing import board_of, heist_cards, secrets, wanted_dms
from bot.play.request import Outcome, Request
from bot.play.thieves import sheets
from bot.rules.effects import Repaint
from bot.rules.events import Person
from bot.rules.games import game_of
from bot.rules.heist.plan import PlanRow, joined
from bot.rules.heist.state import MOST_LOCKS, Heist
from bot.rules.house_rules import with_house_rules
from bot.rules.lock import Lock
from bot.rules.refusals import Refusal
from bot.rules.spec import LockSpec, read_spec
from bot.rules.status import GameName
from bot.rules.typed import Options
from bot.rules.views import Dm, GmView
from bot.store import heists, locks, plans, records
from bot.store.makes import Maker


def new_lock(
    request: Request, game: GameName, options: Options, picker: int | None, solo: bool, picker_name: str = ""
) -> tuple[GmView | None, Outcome]:
    """Gives the secrets too, unless the lock is solo."""
    solo = solo or request.caller.alone
    room.check_room_to_store(request, 1)
    heist = heists.running(request.db, request.channel)
    if heist and (solo or heist.solo or heist.gm != request.user):
        heist = None
    house = house_rules(request, heist.gm if heist else None, solo=solo)
    spec = read_spec(game, with_house_rules(game, options, house, request.book), request.book, solo=solo)
    if heist and heist.posted + heist.waiting >= MOST_LOCKS:
        raise Refusal(f"Your heist has {MOST_LOCKS} locks, which is the limit. Finish it with /heist end first.")
    if picker and picker_name:
        people.as_player(request, Person(picker, picker_name), sheets.active(request, picker))
    gm_view, outcome = post(request, spec, Maker(request.user, request.place, solo), heist, picker)
    return None if solo else gm_view, outcome


def post(
    request: Request,
    spec: LockSpec,
    maker: Maker,
    heist: Heist | None,
    picker: int | None = None,
    *,
    row: PlanRow | None = None,
) -> tuple[GmView, Outcome]:
    room.check_room_in_play(request)
    design, make = spec.design, None
    if made := spec.of_a_make:
        make = make_for(request, maker, made)
        design = replace(made, combination=make.combination, make=make.name)
    design, game = game_of(design).start(design, request.book, request.dice)
    lock = Lock(
        id=records.next_id(request.db, "locks", request.caller.interaction),
        place=request.place,
        channel=request.channel,
        notebook=request.caller.notebook,
        gm=heist.gm if heist else request.user,
        solo=maker.solo,
        spec=replace(spec, design=design),
        game=game,
        picker=picker,
        make=make.id if make else None,
        make_owner=maker.owner if make and maker.owner else None,
        heist=heist.id if heist else None,
        position=heist.posted + 1 if heist else 0,
    )
    locks.add(request.db, lock, request.now)
    if lock.gm == request.user:
        people.remember(request, request.caller.person)
    others = take_notes(request, lock)
    board: tuple[Repaint, ...] = ()
    if heist:
        was, heist = heist, replace(heist, posted=lock.position, newest=lock.id)
        heists.save(request.db, heist, request.now)
        _enter_in_plan(request, heist, replace(row or PlanRow(0, spec, by_gm=heist.routed), lock=lock.id))
        others, board = others + heist_cards(request, heist, lock.id, was=was, in_play=False), board_of(heist)
    gm_view = secrets(request, lock, lock.gm)
    dms = wanted_dms(request, lock, Dm(lock.gm, "posted", gm_view))
    return gm_view, Outcome(posted=gm_view.lock, others=others, letters=dms, cards=board)


def _enter_in_plan(request: Request, heist: Heist, row: PlanRow) -> None:
    """A lock made by command has no row yet. In a chain it goes before those still to come."""
    if row.id:
        plans.save_row(request.db, heist.id, row)
    else:
        rows = joined(plans.load(request.db, heist.id), [row], request.user)
        in_order = rows if heist.routed else sorted(rows, key=lambda each: each.lock is None)
        plans.save(request.db, heist.id, tuple(in_order))
    if heist.routed:
        survey(request, heist)

"""Putting a new lock on the table."""

from msgspec.structs import replace

from bot.play import limits
from bot.play.makes import make_for, take_notes
from bot.play.showing import letters, newest_lock, secrets, view
from bot.play.visit import Outcome, Visit
from bot.rules.combination.dial import COMBINATIONS
from bot.rules.combination.start import new_combination_lock
from bot.rules.dice import draw
from bot.rules.heist import MOST_LOCKS, Heist
from bot.rules.lock import GameState, Lock
from bot.rules.refusals import Refusal
from bot.rules.spec import CombinationDesign, LockSpec, read_spec
from bot.rules.status import Game
from bot.rules.tumbler.board import new_tumbler_lock
from bot.rules.tumbler.design import TumblerDesign, draw_map
from bot.rules.typed import Options
from bot.rules.views import GmView, Letter
from bot.store import heists, locks, records
from bot.store.makes import Maker


def new_lock(
    visit: Visit, game: Game, options: Options, picker: int | None, solo: bool
) -> tuple[GmView | None, Outcome]:
    """Gives the secrets too, unless the lock is solo."""
    solo = solo or visit.caller.alone
    spec = read_spec(game, options, visit.book, solo=solo)
    limits.check_room_to_store(visit, 1)
    heist = heists.running(visit.db, visit.channel)
    if heist and (solo or heist.solo or heist.gm != visit.user):
        heist = None
    if heist and heist.posted + heist.waiting >= MOST_LOCKS:
        raise Refusal(f"Your heist has {MOST_LOCKS} locks, which is the limit. Finish it with /heist end first.")
    told, outcome = post(visit, spec, Maker(visit.user, visit.place, solo), heist, picker)
    if (before := newest_lock(visit, heist)) and not before.in_play:
        outcome = replace(outcome, others=(*outcome.others, view(visit, before)))  # It loses its Next lock button.
    return None if solo else told, outcome


def post(
    visit: Visit, spec: LockSpec, maker: Maker, heist: Heist | None, picker: int | None = None
) -> tuple[GmView, Outcome]:
    limits.check_room_in_play(visit)
    design, game, make = _drawn(visit, spec.design, maker)
    lock = Lock(
        id=records.next_id(visit.db, "locks", visit.caller.interaction),
        place=visit.place,
        channel=visit.channel,
        notebook=visit.caller.notebook,
        gm=heist.gm if heist else visit.user,
        solo=maker.solo,
        spec=replace(spec, design=design),
        game=game,
        picker=picker,
        make=make,
        make_owner=maker.owner if make and maker.owner else None,
        heist=heist.id if heist else None,
        position=heist.posted + 1 if heist else 0,
    )
    locks.add(visit.db, lock, visit.now)
    others = take_notes(visit, lock)
    if heist:
        heists.save(visit.db, replace(heist, posted=lock.position, newest=lock.id), visit.now)
    told = secrets(visit, lock, lock.gm)
    return told, Outcome(posted=told.lock, others=others, letters=letters(visit, lock, Letter(lock.gm, "posted", told)))


def _drawn(
    visit: Visit, design: CombinationDesign | TumblerDesign, maker: Maker
) -> tuple[CombinationDesign | TumblerDesign, GameState, int | None]:
    if isinstance(design, TumblerDesign):
        cube_map = draw_map(design, visit.dice)
        tumblers = new_tumbler_lock(design.rule, cube_map)
        return TumblerDesign(design.rule, (tumblers.public.difficulty,), cube_map), tumblers, None
    make = make_for(visit, maker, design) if design.make else None
    combination = make.combination if make else design.combination or draw(visit.dice, COMBINATIONS)
    game = new_combination_lock(design.rule, combination, visit.book, visit.dice)
    return replace(design, combination=combination, make=make.name if make else ""), game, make.id if make else None

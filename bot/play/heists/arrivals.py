"""Posting a plan's rows: those that are chosen, and those that come to the crew by themselves."""

from msgspec.structs import replace

from bot.play.heists.closing import close
from bot.play.heists.loading import run_of, running_heist
from bot.play.heists.progress import status_changed
from bot.play.heists.views import crew_has_key, maker_of
from bot.play.locks import clues
from bot.play.locks.best_thief import better_thief
from bot.play.locks.posting import post
from bot.play.locks.recording import Tap, record
from bot.play.request import Request
from bot.play.thieves.given import playing
from bot.rules.effects import Leaving
from bot.rules.heist.plan import PlanRow
from bot.rules.heist.run import Run, one_fewer
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.rules.refusals import Refusal
from bot.rules.taps import Move
from bot.rules.typed import quoted
from bot.store import heists, makes, plans
from bot.words import msg


def play_tap(request: Request, before: Lock, tap: Tap) -> Lock:
    """Saves a tap, and posts whatever it brings on."""
    was = running_heist(request, before)
    after = record(request, before, tap)
    heist = running_heist(request, after)
    if was and heist and (heist.noise != was.noise or status_changed(before, after)):
        catch_up(request, heist.id)
    return after


def catch_up(request: Request, heist_id: int) -> None:
    """Posts the rows whose `when` has come, and ends a heist that has nothing left between it and the street."""
    while (heist := heists.load(request.db, heist_id)) and heist.stage == "running":
        if not (heist.coming or heist.leaving or (heist.solo and not heist.routed)):
            return
        run = run_of(request, heist)
        if due := run.due(heist):
            _post(request, heist, due[0])
        elif run.holding or not (heist.leaving or run.chain_is_done):
            return
        elif run.on_leaving:
            if not heist.leaving:
                request.owe(Leaving(heist.id))
            _post(request, replace(heist, leaving=True), run.on_leaving[0])
        else:
            close(request, heist, "last row" if run.chain_is_done else "left")


def post_row(request: Request, heist: Heist, row: PlanRow) -> None:
    _post(request, heist, row)
    catch_up(request, heist.id)


def check_free(run: Run) -> None:
    """To take a way, or to leave."""
    if run.holding:
        raise Refusal(msg("The crew must deal with {lock} first.", lock=quoted(run.holding[0].spec.title)))
    if run.heist.leaving:
        raise Refusal(msg("The crew is on its way out."))


def _post(request: Request, heist: Heist, row: PlanRow) -> None:
    spec, maker, game = row.as_drawn, maker_of(heist, row), row.spec.game
    if (design := spec.of_a_make) and makes.find(request.db, maker, design.make):
        # The make may have been re-keyed since the heist began, and then its new combination holds.
        spec = spec.redrawn()
    lock = post(request, spec, maker, one_fewer(heist, row), row=row)
    if row.learnt.secret and (posted := plans.of_lock(request.db, lock.id)):
        plans.save_row(request.db, heist.id, clues.checked(request, heist, posted, game.secret(lock.spec.design)))
    if heist.solo and not crew_has_key(request, lock):
        _start(request, lock)


def _start(request: Request, lock: Lock) -> None:
    """Solo, where that takes no roll and no choice, not even of who does it."""
    game, thief = lock.spec.game, playing(request, lock, request.user)
    if game.starts_by_itself(lock.game, thief.sheet, request.book) and (
        thief.heist or not better_thief(request, lock, thief)
    ):
        played = game.play(lock.spec.design, lock.game, Move("start"), thief, request.book, request.dice)
        record(request, lock, Tap(replace(lock, game=played.lock), played.events, thief))

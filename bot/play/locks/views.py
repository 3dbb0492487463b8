"""Gathering what a lock's card, log and GM's view show, and keeping track of its card."""

from msgspec import Struct
from msgspec.structs import replace

from bot.play.heists import views as heist_views
from bot.play.heists.loading import run_of
from bot.play.locks.finding import Typed, Which, candidates, find
from bot.play.request import Request
from bot.play.thieves.given import playing
from bot.rules.assists import Assists
from bot.rules.effects import Repaint
from bot.rules.games import game_of
from bot.rules.heist.recap import Recap, story, untried_in
from bot.rules.heist.run import Run
from bot.rules.heist.state import Heist
from bot.rules.heist.tally import by_player
from bot.rules.lock import Lock
from bot.rules.status import OPENED
from bot.rules.thief import Thief
from bot.rules.views import AskView, Dm, GmView, LockView, MoreView, gm_view, public_view
from bot.store import asks, gms, heists, locks, log, makes, names, tallies, thieves
from bot.store.asks import Ask

RECENT = 1
_CHANNELS = 20


class CardPlaced(Struct, frozen=True):
    lock: LockView
    """As it is now, which may be past what the new card shows."""
    retired: int | None


def view(
    request: Request,
    lock: Lock,
    run: Run | None = None,
    *,
    with_row: bool = True,
    heist: Heist | None = None,
    held_by: Thief | None = None,
) -> LockView:
    """`run`, `heist` and `held_by` save loading them again."""
    db, heist = request.db, heist or heists.load(request.db, lock.heist)
    settings = gms.settings_in(db, lock.place, lock.gm, heist)
    thief = skill = None
    game = game_of(lock.game)
    if game.uses_picks and lock.holder:
        thief = held_by or playing(request, lock, lock.holder, heist)
        skill = game.skill(lock.game, thief, request.book)
    player = lock.holder or lock.picker
    givers = tallies.of_lock(db, lock.id) if lock.assists != Assists() else []
    return public_view(
        lock,
        settings=settings,
        recent=log.newest(db, lock.id, RECENT),
        heist=heist,
        helper=next((person.name for person, tally in givers if tally.hands), ""),
        lookout=next((person.name for person, tally in givers if tally.watches), ""),
        row=heist_views.row_view(request, lock, heist, run) if heist and with_row else None,
        notes=makes.notes(db, lock.notebook, lock.make) if lock.make and settings.notebook else None,
        thief=thief,
        skill=skill,
        player_name=names.called(db, lock.place, lock.channel, player) if player else "",
    )


def more(request: Request, which: Which) -> MoreView:
    lock = find(request, which)
    thief = playing(request, lock, lock.holder or request.user)
    return MoreView(view(request, lock), request.user, thief, names.own(request.db, lock.place, lock.gm))


def cards_of_player(request: Request, player: int, *, picks_only: bool, but: int | None = None) -> tuple[LockView, ...]:
    """The cards here that show this player's name, or only those that show their picks."""
    theirs = locks.in_play_for(request.db, request.channel, player, but)
    return tuple(view(request, lock) for lock in theirs if not picks_only or game_of(lock.game).uses_picks)


def ask_view(ask: Ask, lock: Lock) -> AskView:
    nothing_to_open = lock.removed or lock.game.public.ending in (*OPENED, "failed", "destroyed")
    moot = ask.state == "waiting" and nothing_to_open
    return AskView(ask.id, ask.message, lock.id, lock.spec.name, ask.name, ask.text, "moot" if moot else ask.state)


def requests_of(request: Request, before: Lock, after: Lock) -> tuple[Repaint, ...]:
    """The repaints of its waiting requests, if the lock has ended or come back."""
    if (before.game.public.ending, before.removed) == (after.game.public.ending, after.removed):
        return ()
    # One that was moot has lost its buttons, so it is posted again where it can't be edited.
    return tuple(
        Repaint(ask.id, "ask", or_post=ask_view(ask, before).state == "moot" != ask_view(ask, after).state)
        for ask in asks.waiting(request.db, after.id)
    )


def picks_elsewhere(request: Request, player: int, thief: int) -> tuple[Repaint, ...]:
    """The repaints of the cards in other channels that show this thief's picks."""
    channels = (each for each in thieves.channels_of(request.db, thief, _CHANNELS) if each != request.channel)
    held = (lock for channel in channels for lock in locks.in_play_for(request.db, channel, player))
    return tuple(Repaint(lock.id, channel=lock.channel) for lock in held if game_of(lock.game).uses_picks)


def secrets(request: Request, lock: Lock, reader: int) -> GmView:
    """The caller has checked that `reader` has the lock's controls."""
    return gm_view(lock, view(request, lock), knows_make=request.acts_for(lock.make_owner, reader))


def wanted_dms(request: Request, owner: Lock | Heist, *written: Dm) -> tuple[Dm, ...]:
    """The DMs, if there is a GM and they want them. They get secrets, but no news of their own taps."""
    news = tuple(dm for dm in written if dm.about == "posted" or dm.to != request.user)
    return news if news and not owner.solo and gms.settings(request.db, owner.place, owner.gm).dm else ()


def newest_lock(request: Request, heist: Heist | None) -> Lock | None:
    return locks.load(request.db, heist.newest) if heist and heist.newest else None


def heist_cards(
    request: Request,
    heist: Heist,
    but: int | None = None,
    *,
    was: Heist | None = None,
    in_play: bool = True,
    run: Run | None = None,
) -> tuple[LockView, ...]:
    """The cards that show this heist's meter or its way on, or did while it `was` otherwise."""
    db = request.db
    showing = {lock.id: lock for lock in locks.in_play(db, heist.channel) if lock.heist == heist.id} if in_play else {}
    for lock_id in (*heist_views.shows_ways(heist), *(heist_views.shows_ways(was) if was else ())):
        if lock_id != but and (lock := locks.load(db, lock_id)) and not lock.in_play:
            showing[lock_id] = lock
    if not run and not all(lock.in_play for lock in showing.values()):
        run = run_of(request, heist)
    return tuple(view(request, lock, run) for lock in showing.values() if lock.id != but)


def board_of(heist: Heist) -> tuple[Repaint, ...]:
    """Its repaint, if it has one."""
    return (Repaint(heist.id, "board"),) if heist.routed else ()


def recap(request: Request, heist: Heist) -> Recap:
    db, run = request.db, run_of(request, heist)
    posted, counted = locks.of_heist(db, heist.id), {row.lock for row in run.rows}
    stories = (story(lock, log.last_ending(db, lock.id)) for lock in posted if lock.id in counted and not lock.removed)
    return Recap(
        heist.public,
        tuple(stories),
        by_player(each for lock in posted for each in tallies.of_lock(db, lock.id)),
        heist.ending.haul if heist.ending else run.haul,
        untried_in(run),
    )


def show(request: Request, which: Which) -> LockView:
    return view(request, find(request, which))


def offered(request: Request, which: Typed) -> list[LockView]:
    return [view(request, lock, with_row=False) for lock in candidates(request, which)]


def place_card(request: Request, lock_id: int, message: int) -> CardPlaced | None:
    """Keeps the lower of the two cards in the channel, whichever was saved first."""
    lock = locks.load(request.db, lock_id)
    if lock is None:
        return None
    older, newer = sorted((lock.message or 0, message))
    lock = replace(lock, message=newer)
    locks.save(request.db, lock)
    return CardPlaced(view(request, lock), older if older not in (0, newer) else None)


def note_failed_dm(request: Request, lock_id: int) -> None:
    if lock := locks.load(request.db, lock_id):
        locks.save(request.db, replace(lock, dm_failed=True))

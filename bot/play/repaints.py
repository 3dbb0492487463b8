"""Which cards a change has left out of date. Each function owes their repaints, and may be called more than once."""

from bot.play.heists.views import shows_ways
from bot.play.locks.views import ask_view
from bot.play.request import Request
from bot.rules.effects import Repaint
from bot.rules.games import game_of
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.store import asks, campaigns, heists, locks, thieves

_MOST_CHANNELS = 20


def of_lock(request: Request, lock: Lock) -> None:
    """The lock that was acted on. The table must see it, so where its card can't be edited it is posted afresh."""
    request.owe(Repaint(lock.id, or_post=True))


def of_stale_card(request: Request, lock: Lock) -> None:
    """Nothing has changed, so it is not worth a new message where the bot can't edit."""
    if request.caller.has_bot:
        request.owe(Repaint(lock.id))


def of_heist(request: Request, heist: Heist, *, was: Heist | None = None, in_play: bool = True) -> None:
    """Its board, and its `heist_locks`."""
    request.owe(*map(Repaint, heist_locks(request, heist, was=was, in_play=in_play)))
    of_board(request, heist)


def heist_locks(request: Request, heist: Heist, *, was: Heist | None = None, in_play: bool = True) -> list[int]:
    """Those whose cards show its way on, or did while it `was` otherwise. With `in_play`, also those with its meter."""
    playing = [lock.id for lock in locks.in_play(request.db, heist.channel) if lock.heist == heist.id]
    onward = dict.fromkeys((*shows_ways(heist), *(shows_ways(was) if was else ())))
    return [*(playing if in_play else ()), *(lock for lock in onward if lock not in playing)]


def of_board(request: Request, heist: Heist) -> None:
    if heist.routed:
        request.owe(Repaint(heist.id, "board"))


def of_make(request: Request, make: int) -> None:
    request.owe(*(Repaint(lock.id) for lock in locks.in_play(request.db, request.channel) if lock.make == make))


def of_name(request: Request, player: int) -> None:
    """The cards here that show this player's name."""
    request.owe(*(Repaint(lock.id) for lock in locks.in_play_for(request.db, request.channel, player)))


def of_unheld(request: Request) -> None:
    """A heist's cards that offer Rush, or don't, by the thieves at the table."""
    here = locks.in_play(request.db, request.channel)
    request.owe(*(Repaint(lock.id) for lock in here if lock.heist and not lock.holder and lock.spec.game.uses_picks))


def of_picks(request: Request, player: int, thief: int, but: int | None = None) -> None:
    """The cards that show this thief's picks, here and in other channels."""
    for channel in dict.fromkeys((request.channel, *thieves.channels_of(request.db, thief, _MOST_CHANNELS))):
        for lock in locks.in_play_for(request.db, channel, player, but):
            if game_of(lock.game).uses_picks:
                request.owe(Repaint(lock.id, channel=0 if channel == request.channel else channel))


def of_asks(request: Request, before: Lock, after: Lock) -> None:
    """The requests to the GM that wait at a lock which has just ended, or come back."""
    for ask in asks.waiting(request.db, after.id):
        # One that was moot has lost its buttons, so it is posted again where it can't be edited.
        revived = ask_view(ask, before).state == "moot" != ask_view(ask, after).state
        request.owe(Repaint(ask.id, "ask", or_post=revived))


def of_everything(request: Request) -> None:
    """Every card here that can still be played from."""
    request.owe(*(Repaint(lock.id) for lock in locks.in_play(request.db, request.channel)))
    if heist := heists.running(request.db, request.channel):
        of_heist(request, heist)
    if (campaign := campaigns.latest(request.db, request.channel)) and not campaign.outcome:
        request.owe(Repaint(campaign.id, "campaign"))

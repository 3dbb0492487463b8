"""A GM's settings and co-GMs, and taking over from one who has gone."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.play import limits
from bot.play.recording import record_final
from bot.play.showing import view
from bot.play.visit import Outcome, Visit
from bot.rules import events
from bot.rules.refusals import Refusal
from bot.rules.views import GmSettings, Letter
from bot.store import gms, heists, locks

_ENDED_TAKEN = 100


class Takeover(Struct, frozen=True):
    former: tuple[int, ...]
    solo_games: bool


def change_settings(visit: Visit, changes: Mapping[str, bool]) -> tuple[GmSettings, Outcome]:
    settings = replace(gms.settings(visit.db, visit.place, visit.user), **changes)
    if not changes:
        return settings, Outcome()
    gms.save_settings(visit.db, visit.place, visit.user, settings, visit.now)
    _check_stored(visit)
    mine = [lock for lock in locks.in_play(visit.db, visit.channel) if lock.gm == visit.user]
    return settings, Outcome(others=tuple(view(visit, lock) for lock in mine))


def share(visit: Visit, player: int, remove: bool) -> list[int]:
    """Gives the caller's co-GMs afterwards."""
    if player == visit.user:
        raise Refusal("You are the GM of your own locks already. Choose another player.")
    if remove:
        if player not in gms.co_gms(visit.db, visit.place, visit.user):
            raise Refusal("That player is not one of your co-GMs here.")
        gms.unshare(visit.db, visit.place, visit.user, player)
    else:
        gms.share(visit.db, visit.place, visit.user, player, visit.now)
        _check_stored(visit)
    shared = gms.co_gms(visit.db, visit.place, visit.user)
    if len(shared) > limits.CO_GMS:
        raise Refusal(f"You can have at most {limits.CO_GMS} co-GMs here. Remove one first.")
    return shared


def take_over(visit: Visit) -> tuple[Takeover, Outcome]:
    if not visit.caller.manages_server:
        raise Refusal("Taking over from a GM needs the Manage Server permission.")
    db = visit.db
    here = locks.in_play(db, visit.channel) + locks.ended(db, visit.channel, _ENDED_TAKEN)
    heist = heists.running(db, visit.channel)
    solo_games = any(lock.solo and lock.in_play for lock in here) or bool(heist and heist.solo)
    taken = [lock for lock in here if not lock.solo and lock.gm != visit.user]
    former = [lock.gm for lock in taken]
    if heist and not heist.solo and heist.gm != visit.user:
        former.append(heist.gm)
        heists.save(db, replace(heist, gm=visit.user), visit.now)
    if not former and not solo_games:
        raise Refusal("No other GM has a lock or a heist in this channel, so there is nothing to take over.")
    taken = [
        record_final(visit, replace(lock, gm=visit.user, dm_failed=False), events.Ruled("takeover")) for lock in taken
    ]
    takeover = Takeover(tuple(dict.fromkeys(former)), solo_games)
    cards = tuple(view(visit, lock) for lock in taken if lock.in_play or (heist and heist.newest == lock.id))
    return takeover, Outcome(others=cards, letters=tuple(Letter(gm, "takeover") for gm in takeover.former))


def _check_stored(visit: Visit) -> None:
    limits.check_stored(gms.count_rows(visit.db, visit.user), limits.GM_CHOICES_A_USER, "settings and co-GMs")

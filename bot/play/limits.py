"""How much one channel, user or server may store. docs/hosting.md lists these."""

from bot.play.visit import Visit
from bot.rules.refusals import Refusal
from bot.store import heists, locks

IN_PLAY_A_CHANNEL = 25
LOCKS_A_USER = 5_000
LOCKS_A_SERVER = 50_000
TAPS_A_LOCK = 5_000
HEISTS_A_USER = 1_000
MAKES_A_USER = 1_000
THIEVES_A_SERVER = 10
THIEVES_A_USER = 1_000
CO_GMS = 25
GM_CHOICES_A_USER = 1_000
"""Saved settings and co-GMs, over all servers."""


def check_stored(stored: int, limit: int, what: str) -> None:
    if stored > limit:
        raise Refusal(f"You can store at most {limit:,} {what}. Old ones expire; /privacy delete clears all your data.")


def check_room_to_store(visit: Visit, more: int) -> None:
    """A heist's waiting locks count too."""
    db, gm, place = visit.db, visit.user, visit.place
    check_stored(locks.count_of_gm(db, gm) + heists.count_waiting(db, gm=gm) + more, LOCKS_A_USER, "locks")
    if locks.count_in_place(db, place) + heists.count_waiting(db, place=place) + more > LOCKS_A_SERVER:
        raise Refusal(f"This server can store at most {LOCKS_A_SERVER:,} locks. There will be room as old ones expire.")


def check_room_in_play(visit: Visit) -> None:
    if locks.count_in_play(visit.db, visit.channel) >= IN_PLAY_A_CHANNEL:
        raise Refusal(
            f"This channel already has {IN_PLAY_A_CHANNEL} locks in play, which is the limit. "
            "Finish one, remove one with its GM button, or use a thread."
        )

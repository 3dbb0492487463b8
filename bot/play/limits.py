"""How much one channel, user or server may store. docs/hosting.md lists these."""

from bot.rules.refusals import Refusal

IN_PLAY_A_CHANNEL = 25
LOCKS_A_USER = 5_000
LOCKS_A_SERVER = 50_000
TAPS_A_LOCK = 5_000
HEISTS_A_USER = 1_000
SAVED_HEISTS = 50
MAKES_A_USER = 1_000
THIEVES_A_SERVER = 10
THIEVES_A_USER = 1_000
CO_GMS = 25
GM_CHOICES_A_USER = 1_000
"""Saved settings and co-GMs, over all servers."""


def check_stored(stored: int, limit: int, what: str) -> None:
    if stored > limit:
        raise Refusal(f"You can store at most {limit:,} {what}. Old ones expire; /privacy delete clears all your data.")

"""A database that has seen a lot of play."""

from contextlib import closing
from itertools import count
from pathlib import Path

from bot.content import load_rulebook
from bot.host.chance import seeded_dice
from bot.play.locks import moves, posting
from bot.play.locks.finding import Typed
from bot.play.request import Caller, Request
from bot.play.thieves import sheets as thieves
from bot.rules.events import Person
from bot.rules.taps import Move
from bot.store import locks
from bot.store.files import open_database

PLAYED = 200
"""Locks played through the real rules. The rest are copies of them, in other channels and servers."""
OLD_EVENTS = 1_000
NEVER_OPENS = {"tumblers": "11", "traps": "none"}


def stock(path: Path, total: int, server: int, old_channels: list[int], now: float) -> None:
    """Each of `old_channels` gets a lock in play with a long log. Its GM and player has the channel's id."""
    book, dice, interactions = load_rulebook(), seeded_dice(1), count(1)
    with closing(open_database(path)) as db:

        def request(channel: int, place: int) -> Request:
            return Request(
                db, book, dice, now, Caller(next(interactions), Person(channel, "Player"), place, channel, channel)
            )

        db.execute("BEGIN")
        for channel in range(1, PLAYED + 1):
            posting.new_lock(
                request(channel, channel), "tumbler", {"tumblers": "easy", "inside": "Gold " * 20}, None, False
            )
            while (
                locks.count_in_play(db, channel)
                and not moves.play(request(channel, channel), Typed(), Move("roll")).refusal
            ):
                pass
        for copy in range(1, total // PLAYED):
            shift = {"by": copy * 10**6, "last": 10**6}
            db.execute(
                "INSERT INTO locks SELECT id + :by, place + :by, channel + :by, gm + :by, heist, make, picker, in_play,"
                " touched, state FROM locks WHERE id < :last",
                shift,
            )
            db.execute(
                "INSERT INTO log SELECT lock + :by, revision, user + :by, name, sheet, undone, events, undo"
                " FROM log WHERE lock < :last",
                shift,
            )
        for channel in old_channels:
            posting.new_lock(request(channel, server), "tumbler", NEVER_OPENS, None, False)
            for tap in range(OLD_EVENTS):
                if tap % 400 == 0:
                    thieves.set_kit(request(channel, server), 0, {"standard": "99"})
                moves.play(request(channel, server), Typed(), Move("roll"))
        db.execute("COMMIT")

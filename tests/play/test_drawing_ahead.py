"""A tapped card is drawn while its move is being saved, from what the move already had in hand."""

import random

import pytest

from bot.cards.public import public_card
from bot.play.locks import views as lock_views
from bot.play.locks.finding import Tapped
from bot.play.request import Caller, Request
from cogs import exchange
from tests.table import enabled, private

PLAYS = {"Start", "Twist", "Tap", "Turn", "Roll", "Disarm", "Rush", "Auto", "Improvise", "Next lock"}
JOB = b"name,difficulty,tumblers\nGate,K,\nBox,,6\nDoor,E,\nChest,,8\nSafe,,5"


@pytest.fixture
def drawn(monkeypatch):
    cards = []
    monkeypatch.setattr(exchange, "public_card", lambda shown, language: cards.append(shown) or public_card(shown))
    return cards


async def test_a_card_that_was_drawn_is_not_sent_if_its_commit_fails(table, drawn, caplog):
    await table.type(table.gm, "lock new", difficulty="K", combination="twist tap turn")
    table.query("CREATE TABLE snag (lock REFERENCES locks DEFERRABLE INITIALLY DEFERRED)")
    table.query("CREATE TRIGGER snagged AFTER INSERT ON log BEGIN INSERT INTO snag VALUES (-1); END")
    before = table.reads(), table.saved()
    assert "Nothing was changed" in private(await table.tap(table.alice, "Twist"))
    assert [shown.revision for shown in drawn] == [1] and (table.reads(), table.saved()) == before
    assert "IntegrityError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("solo", [False, True])
async def test_it_is_the_card_that_reading_the_lock_afresh_gives(table, drawn, solo):
    chance, compared = random.Random(3), 0
    await table.type(table.alice, "thief kit", standard=9)
    await table.type(table.gm, "heist start", file=("job.csv", JOB), alarm=9, solo=solo)
    if not solo:
        await table.tap(table.gm, "Begin")
    while (plays := sorted(PLAYS & set(enabled(table.card())))) and compared < 25:
        label = chance.choice(plays)
        await table.tap(table.alice, label, on=table.card())
        if label != "Next lock":
            caller = Caller(0, None, table.guild.id, table.channel.id, table.channel.id)
            afresh = await table.services.database.read(
                lambda db, caller=caller: lock_views.show(
                    Request(db, table.book, None, 0, caller), Tapped(drawn[-1].id)
                )
            )
            assert drawn[-1] == afresh
            compared += 1
    assert compared > 10

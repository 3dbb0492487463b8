import json

from bot.store import forgetting
from tests.forms import fill, pick
from tests.play.test_editor import HOUSE, form, heist, routes, rows, sees, start
from tests.table import private


async def test_a_played_heist_is_saved_and_replayed_from_its_recap(table):
    await start(table, begin=True, alarm=4, favours=1)
    planned = routes(table)
    await table.tap(table.alice, "Gate")
    await table.type(table.gm, "heist end")
    assert "Only this heist's GM" in private(await table.tap(table.alice, "Save"))
    await fill(table.gm, await table.tap(table.gm, "Save"), {"name": "The mint"})
    (state,) = table.query("SELECT state FROM saved_heists")[0]
    assert not any(f'"{field}"' in state for field in ("lock", "seen", "wave", "author"))
    await table.taps(table.gm, "Run it again", "Begin")
    again = heist(table)
    assert (again.name, again.stage, again.rule.alarm, again.rule.favours) == ("The mint", "running", 4, 1)
    assert routes(table) == planned and again.waiting == 4 and rows(table)["Safe"].key == rows(table)["Desk"].id


async def test_it_starts_on_a_server_where_its_make_is_keyed_otherwise(table):
    await start(table, "name,make,combination\nA,iron,tap turn tap\nB,brass,turn tap turn\n")
    await table.type(table.gm, "heist save", name="Two  Doors")
    guild = table.env.create_guild()
    there, gm = guild.create_text_channel("game"), guild.add_member(table.gm.user)
    await table.type(gm, "gm rekey", at=there, make="Iron", combination="twist tap twist")
    await table.type(gm, "heist start", at=there, saved="two doors", alarm=9)
    await table.tap(gm, "Begin", at=there)
    await table.type(gm, "heist next", at=there)
    combinations = [" ".join(lock.spec.design.combination) for lock in table.locks()]
    assert combinations == ["twist tap twist", "turn tap turn"] and heist(table).rule.alarm == 9
    assert await table.suggest(table.gm, "heist start", "saved", "do") == {"Two Doors": "Two Doors"}
    assert await table.suggest(table.alice, "heist start", "saved") == {}
    assert "no saved heist" in private(await table.type(table.alice, "heist start", saved="Two Doors"))
    assert "only one" in private(await table.type(table.gm, "heist start", saved="Two Doors", sample="tutorial"))


async def test_a_saved_heist_can_be_played_solo(table):
    await start(table, pace="gm", name="Job")
    await table.type(table.gm, "heist save")
    await table.type(table.gm, "heist start", saved="Job", solo=True)
    assert heist(table).solo and heist(table).rule.pace == "players"
    assert rows(table)["Gate"].spec.design.combination is None


async def test_saving_again_updates_it_but_another_heist_asks_first(table):
    await start(table, name="Job")
    await table.taps(table.gm, "Save", "Edit")
    await form(table, "+ Lock", name="Hatch")
    await table.tap(table.gm, "Save")
    assert table.query("SELECT name, size FROM saved_heists") == [("Job", 5)]
    await form(table, "Name", name="Sequel")
    await table.tap(table.gm, "Save")
    assert sorted(table.query("SELECT name FROM saved_heists")) == [("Job",), ("Sequel",)]
    table.query("DELETE FROM saved_heists WHERE name = 'Sequel'")
    await start(table, "name\nDoor\n", name="JOB")
    assert "Replace it?" in private(await table.type(table.gm, "heist save"))
    assert table.query("SELECT size FROM saved_heists") == [(5,)]
    await table.tap(table.gm, "Replace")
    assert table.query("SELECT name, size FROM saved_heists") == [("Job", 1)]


async def test_the_library_holds_fifty_and_exports_and_deletes_them(table):
    await start(table, alarm=4)
    planned = routes(table)
    for number in range(1, 51):
        await table.type(table.gm, "heist save", name=f"{'*' * 76}{number:02}")
    assert "at most 50" in private(await table.type(table.gm, "heist save", name="One more"))
    await table.type(table.gm, "heist library")
    table.check_limits()
    await table.tap(table.gm, "Older")
    await pick(table, table.gm, "Start, export or delete one", "01")
    assert "replaces your draft" in sees(table)
    file = await (await table.tap(table.gm, "Export")).response.attachments[0].read()
    await start(table, file.decode("utf-8-sig"))
    assert routes(table) == planned and heist(table).rule.alarm == 4
    await table.taps(table.gm, "Delete", "Yes, delete")
    assert "Saved as" in private(await table.type(table.gm, "heist save", name="One more"))


async def test_saved_heists_and_refused_forms_are_exported_deleted_and_expire(table):
    await table.type(table.gm, "gm share", player=table.bob)
    await start(table, HOUSE)
    for who in (table.gm, table.bob):
        await table.type(who, "heist save", name="Job")
        await table.type(who, "heist plan")
        await form(table, "+ Lock", who, name="Vault", difficulty="tricky")
    data = json.loads(await (await table.type(table.bob, "privacy export")).response.attachments[0].read())
    assert data["saved_heists"][0]["rows"][2]["after"] == "Gate or Chute"
    assert data["refused_forms"] == [{"name": "Vault", "difficulty": "tricky"}]
    await table.type(table.bob, "privacy delete")
    await table.tap(table.bob, "Yes, delete")
    owners = "SELECT gm FROM saved_heists UNION ALL SELECT user FROM refused_forms"
    assert table.query(owners) == [(table.gm.id,)] * 2
    for days, left in ((8, 1), (366, 0)):
        await table.services.database.write(lambda db, days=days: forgetting.expire(db, table.now + days * 86_400, 365))
        assert len(table.query(owners)) == left

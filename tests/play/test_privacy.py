import json

from bot.play import limits
from tests.table import private, text

DAY = 86_400


async def play_a_little(table):
    await table.type(table.alice, "thief set", name="Vexillary")
    await table.type(table.alice, "lock new", name="Own", make="tin", combination="turn tap turn")
    await table.type(table.alice, "lock new", name="Alone", make="zinc", solo=True, inside="Pearls", rolls=[1])
    await table.type(table.gm, "gm share", player=table.alice)
    await table.type(table.gm, "tumbler new", map="oo3o", inside="Rubies", picker=table.alice)
    await table.tap(table.alice, "Roll", 2)
    await table.type(table.alice, "thief set", level=3)
    await table.tap(table.alice, "Roll", 2)


async def test_the_export_holds_ones_own_data_and_no_other_secret(table):
    await play_a_little(table)
    export = await table.type(table.alice, "privacy export")
    raw = (await export.response.attachments[0].read()).decode()
    data = json.loads(raw)
    assert export.response.ephemeral and data["thieves"][0]["sheet"] == {"name": "Vexillary", "level": 3}
    assert [lock["options"].get("combination") for lock in data["locks"]] == ["turn tap turn", None]
    assert [(each["name"], each["plays_as"]) for each in data["names"]] == [("Alice", "Vexillary")]
    assert len(data["taps"]) == 2 and not any(secret in raw for secret in ("Rubies", "Pearls", "twist"))


async def test_deleting_leaves_no_trace_and_other_peoples_games_playable(table):
    await play_a_little(table)
    await table.type(table.alice, "privacy delete")
    assert len(table.locks()) == 3
    await table.tap(table.alice, "Yes, delete")
    stored = repr(table.saved()) + "".join(file.read_text("latin-1") for file in table.path.parent.iterdir())
    assert not any(trace in stored for trace in (str(table.alice.id), "Vexillary", "Alice"))
    await table.tap(table.bob, "Disarm", 2)
    assert "Someone: d12 → 2" in private(await table.tap(table.bob, "Log"))
    await table.taps(table.gm, "GM", "Undo", "Undo", "Undo")
    assert "Anyone may try" in table.reads()
    assert "gone" in private(await table.tap(table.bob, "Twist"))


async def test_idle_data_expires_and_what_is_in_use_stays(table):
    await play_a_little(table)
    await table.type(table.gm, "heist start", sample="dungeon")
    table.now += 20 * DAY
    await table.tap(table.bob, "Turn", on=table.public()[0])
    table.now += 20 * DAY
    await table.restart(retention_days=30)
    assert {name: len(rows) for name, rows in table.saved().items() if rows and name != "sqlite_sequence"} == {
        "locks": 1,
        "log": 1,
        "lock_counts": 1,
        "tallies": 1,
        "makes": 1,
        "names": 1,
        "notes": 1,
    }
    table.now += 20 * DAY
    await table.restart(retention_days=30)
    assert [name for name, rows in table.saved().items() if rows] == ["sqlite_sequence"]


async def test_leaving_a_server_deletes_its_data_and_no_other(table):
    await play_a_little(table)
    await table.bob.user.slash("lock new", name="Elsewhere")
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert [lock.spec.name for lock in table.locks()] == ["Elsewhere"]
    assert sorted(name for name, rows in table.saved().items() if rows) == [
        "lock_counts",
        "locks",
        "names",
        "sqlite_sequence",
    ]


async def test_stored_data_has_limits(table, monkeypatch):
    for name, limit in {"LOCKS_A_USER": 2, "LOCKS_A_SERVER": 3, "MAKES_A_USER": 1, "TAPS_A_LOCK": 1}.items():
        monkeypatch.setattr(limits, name, limit)
    await table.type(table.gm, "lock new", make="tin")
    assert "at most 1 makes" in private(await table.type(table.gm, "lock new", make="zinc"))
    assert "at most 2 locks" in private(await table.type(table.gm, "heist start", sample="tutorial"))
    await table.type(table.gm, "lock new")
    await table.type(table.alice, "tumbler new")
    assert "server can store at most 3" in private(await table.type(table.bob, "lock new"))
    await table.tap(table.bob, "Roll", 9)
    assert "all that a log holds" in private(await table.tap(table.bob, "Roll"))
    await table.taps(table.bob, "Give up", "Yes, give up")
    assert "**Abandoned**" in table.reads()


SOLO_JOB = "name,difficulty,make\nGate,K,tin\nDoor,K,tin\nSafe,K,tin"


async def erase(table, who, at=None):
    await table.type(who, "privacy delete", at=at)
    await table.tap(who, "Yes, delete", at=at)


async def start_solo(table):
    await table.type(table.alice, "heist start", file=("job.csv", SOLO_JOB.encode()), solo=True)
    return [action.capitalize() for action in table.locks()[0].game.combination]


async def test_a_solo_heist_goes_on_under_another_of_its_players_with_its_makes_and_notes(table):
    actions = await start_solo(table)
    await table.taps(table.bob, *actions)
    await table.taps(table.alice, "Next lock", actions[0])
    assert "Alice" in table.reads()
    await erase(table, table.alice)
    assert "Alice" not in table.reads() and str(table.alice.id) not in repr(table.saved())
    assert "Only whoever runs" in private(await table.type(table.gm, "heist end"))
    await table.taps(table.bob, *actions[1:], "Next lock")
    assert f"tin: {' → '.join(actions).lower()}" in table.reads()
    await table.taps(table.bob, *actions)
    assert "**Won**" in text(table.public()[-1]) and table.query("SELECT * FROM makes") == []


async def test_a_solo_heist_that_nobody_else_has_played_is_deleted(table):
    await table.tap(table.alice, (await start_solo(table))[0])
    await erase(table, table.alice)
    assert table.query("SELECT * FROM heists") == table.locks() == []


async def test_cards_in_play_lose_a_deleted_name_in_every_channel(table):
    other = table.guild.create_text_channel("other")
    await table.type(table.gm, "lock new", picker=table.alice, at=other)
    await table.type(table.gm, "lock new", combination="twist tap turn", at=other)
    await table.tap(table.alice, "Twist", at=other)
    await table.type(table.gm, "lock new", at=other)
    await table.tap(table.alice, "Assist", at=other)
    form = await table.tap(table.alice, "Ask the GM", at=other)
    await table.alice.submit_modal(form, {form.modal["components"][0]["component"]["custom_id"]: "I cast Knock"})
    assert all("Alice" in text(each) for each in table.public(other)) and len(table.public(other)) == 4
    await erase(table, table.alice)
    await table.retry()
    shown = "\n".join(map(text, table.public(other)))
    assert "Alice" not in shown and "Knock" not in shown and "withdrawn" in shown and len(table.public(other)) == 4

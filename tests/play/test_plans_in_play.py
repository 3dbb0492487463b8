"""Where the editor, the library, exports and a run meet."""

import pytest

from tests.forms import pick
from tests.play.test_editor import heist, open_row, rows, sees, start
from tests.table import buttons, private, text


async def exported(result):
    return (await result.response.attachments[0].read()).decode("utf-8-sig")


def opening(table):
    return text(table.find(table.alice, f"Play as {heist(table).given.sheet.name}"))


@pytest.mark.parametrize("through_library", [False, True])
async def test_an_export_keeps_its_thief_and_its_blurb(table, through_library):
    await table.type(table.gm, "heist start", sample="town-house")
    await table.tap(table.gm, "Begin")
    first, words = heist(table), opening(table)
    if through_library:
        await table.type(table.gm, "heist save", name="Job")
        await table.type(table.gm, "heist library")
        await pick(table, table.gm, "Start, export or delete one", "Job")
        file = await exported(await table.tap(table.gm, "Export"))
    else:
        file = await exported(await table.type(table.gm, "heist export"))
    await table.type(table.gm, "heist end")
    await start(table, file, begin=True)
    assert (
        heist(table).id != first.id
        and heist(table).given == first.given
        and opening(table).split("\n")[1:] == words.split("\n")[1:]
    )


async def test_an_export_is_not_changed_by_house_rules(table):
    await start(table, begin=True)
    file, before = await exported(await table.type(table.gm, "heist export")), rows(table)
    await table.type(table.gm, "heist end")
    await table.type(table.gm, "gm settings", theme="pry, file, shim", force="DC 12", exact=True, difficulty="hard")
    await start(table, file, begin=True)
    assert [row.spec for row in rows(table).values()] == [row.spec for row in before.values()]


async def test_a_dropped_ways_button_leads_to_no_other_row(table):
    await start(table, "name,after\nGate,\nHatch,\nCellar,Hatch\n", begin=True)
    board = table.find(table.alice, "Hatch")
    stale = buttons(board)["Hatch"]["custom_id"]
    await open_row(table, "Hatch")
    await table.taps(table.gm, "Drop", "Yes, drop it")
    assert buttons(table.find(table.alice, "Cellar"))["Cellar"]["custom_id"] != stale


async def test_an_empty_start_spares_the_gms_draft(table):
    await start(table, name="Built by hand")
    await table.type(table.gm, "heist start")
    await table.type(table.gm, "heist end")
    assert "Built by hand" in private(await table.type(table.gm, "heist plan"))


async def test_an_old_heists_button_does_not_offer_a_newer_ones_thief(table):
    await start(table, "thief name: Pip\nname\nGate\n", begin=True)
    await table.type(table.gm, "heist end")
    await start(table, f"thief name: {'M' * 80}\nname\nGate\n", begin=True)
    assert "That heist is over" in private(await table.tap(table.alice, "Play as Pip"))


async def test_the_fullest_preview_has_room_for_a_blurb(table):
    unknown = ",".join(f"{'*' * 60}{n}" for n in range(9))
    header = f"name,after,key,force,difficulty,quality,edge,make,inside,loot,goal,{unknown}"
    long = "*" * 79
    lines = [
        f"{long}{n},{'#1' * (n > 0)},{'#1' * (n > 0)},DC 20,DC 15,,advantage,{long}{n},{long},{long},yes"
        for n in range(7)
    ]
    file = "\n".join([f"name: {long}", f"blurb: {'*' * 300}", header, *lines]).replace("#1", f"{long}0")
    assert "Only you see this" in private(await table.type(table.gm, "heist start", file=("job.csv", file.encode())))


async def test_dropping_a_running_heists_only_goal_comes_with_a_warning(table):
    await start(table, begin=True)
    for name, warned in (("Desk", False), ("Safe", True)):
        await open_row(table, name)
        await table.tap(table.gm, "Drop")
        assert ("can't be won" in sees(table)) == warned


async def test_a_gms_own_data_has_the_loot_of_rows_that_were_posted(table):
    await start(table, "blurb: A quiet job\nname,loot\nGate,a ruby\n", begin=True)
    data = await exported(await table.type(table.gm, "privacy export"))
    assert "a ruby" in data and "A quiet job" in data


async def test_what_a_player_did_on_a_relocked_lock_stays_in_the_heist(table):
    await start(table, "name,difficulty,combination\nGate,E,tap turn twist\n", begin=True)
    await table.taps(table.alice, "Tap", "Turn", "Twist")
    await table.taps(table.gm, "GM", "Relock", "Open")
    await table.taps(table.alice, "Leave", "Leave now")
    assert heist(table).stage == "won" and "Alice" in text(table.find(table.gm, "Resume"))

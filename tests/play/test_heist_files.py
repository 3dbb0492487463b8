"""Files through the commands: starting from one, adding rows, and the export."""

import msgspec
import pytest

from bot.files.heist_file import read_heist
from bot.rules.heist.plan import PlanRow
from tests.dice import BOOK
from tests.table import private

ROUTED = b"name,after,difficulty,key,loot\nGate,,A,Vault,5 gp\nHall,Gate or Vault,A,,9 gp\nVault,Hall,A,,a crown"


def plan(table):
    states = table.query("SELECT state FROM plan_rows ORDER BY position")
    return {(row := msgspec.json.decode(state, type=PlanRow)).spec.name: row for (state,) in states}


async def add(table, rows):
    return private(await table.gm.submit_modal(await table.type(table.gm, "heist add"), {"rows": rows}))


async def exported(table):
    return await (await table.type(table.gm, "heist export")).response.attachments[0].read()


async def test_added_rows_name_the_heists_own_or_wait_for_the_gm(table):
    await table.type(table.gm, "heist start", file=("job.csv", ROUTED))
    await table.tap(table.gm, "Begin")
    await add(table, "name,after,key\nAttic,vault and Ladder,Hall\nLadder")
    rows = plan(table)
    assert (rows["Attic"].after, rows["Attic"].key, rows["Ladder"].by_gm) == (((3, 5),), 2, True)


async def test_a_running_chain_refuses_routes_but_takes_keys(table):
    await table.type(table.gm, "heist start", file=("job.csv", b"name\nGate\nHall"))
    await table.tap(table.gm, "Begin")
    assert "Row 2, column after: This heist began as a chain" in await add(table, "name,after\nAttic,Hall")
    await add(table, "name,key\nAttic,Hall")
    assert plan(table)["Attic"].key == 2


@pytest.mark.parametrize("name", ["Vault", "Vaul"])
async def test_a_solo_heist_tells_nothing_of_rows_out_of_reach(table, name):
    await table.type(table.gm, "heist start", file=("job.csv", ROUTED), solo=True)
    assert f'No row is called "{name}". Type' in await add(table, f"name,after\nAttic,{name}")
    assert "no GM to post" in await add(table, "name\nAttic")
    await add(table, "name,after\nAttic,Gate")
    assert plan(table)["Attic"].after == ((1,),)
    await table.type(table.gm, "heist end")
    file = await exported(table)
    assert b"Gate" in file and not any(secret in file for secret in (b"Vault", b"Hall", b"gp"))
    assert read_heist(file, BOOK).routed


async def test_an_export_has_the_routes_and_leaves_out_a_removed_row(table):
    await table.type(table.gm, "heist start", file=("job.csv", ROUTED))
    await table.taps(table.gm, "Begin", "GM", "Remove")
    rows = read_heist(await exported(table), BOOK).rows
    assert [(row.spec.name, row.after, row.loot) for row in rows] == [
        ("Hall", (), "9 gp"),
        ("Vault", ((1,),), "a crown"),
    ]

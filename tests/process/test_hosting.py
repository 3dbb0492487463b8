import asyncio
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.standin import wire
from tests.standin.process import BotProcess, environment
from tests.standin.server import until

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and file modes")


def registrations(discord):
    return [request for request in discord.requests if request.startswith("PUT")]


async def test_it_logs_in_with_no_privileged_intent_and_registers_only_what_changed(discord, bot):
    assert discord.identified[0]["intents"] == 1
    assert str(bot.database) in bot.log and f"client_id={wire.APP}" in bot.log and "permissions=274878008320" in bot.log
    assert all((each["integration_types"], each["contexts"]) == ([0, 1], [0, 1, 2]) for each in discord.commands[0])
    await bot.stop()
    bot.forked = False  # With another hash seed, the commands must still count as unchanged.
    await bot.start()
    bot.forked = True
    assert len(registrations(discord)) == 1
    await bot.stop()
    await bot.start("--register")
    assert len(registrations(discord)) == 2
    await bot.stop()
    await bot.start(DEV_GUILD_ID=str(wire.SERVER))
    assert (len(discord.commands[wire.SERVER]), discord.commands[0]) == (8, [])
    assert "Twist" in (await discord.command(1, "help")).private
    await bot.stop()
    await bot.start()
    assert (len(discord.commands[0]), discord.commands[wire.SERVER]) == (8, [])


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"DISCORD_TOKEN": "wrong"}, "did not accept DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": ""}, "Reset Token"),
        ({"DEV_GUILD_ID": "5"}, "not in the server"),
        ({"RETENTION_DAYS": "soon"}, "RETENTION_DAYS must be"),
    ],
)
async def test_what_only_the_host_can_mend_is_said_and_costs_no_login(discord, idle_bot, settings, says):
    await idle_bot.spawn(**settings)
    assert await idle_bot.ended() == 78
    assert says in idle_bot.log and "Traceback" not in idle_bot.log and discord.identified == []


@pytest.mark.parametrize("route", ["GET /users/@me", "GATEWAY"])
async def test_when_discord_cannot_be_reached_it_waits_and_tries_again(discord, idle_bot, route):
    discord.fail(route, 503)
    await idle_bot.start()
    assert "Trying again in 2 s" in idle_bot.log and "Twist" in (await discord.command(1, "help")).private


@posix
async def test_with_no_network_the_waits_grow_and_a_signal_still_stops_it(discord, idle_bot):
    await discord.__aexit__()  # Nothing listens on the stand-in's port now.
    await idle_bot.spawn()
    await until(lambda: "Trying again in 4 s" in idle_bot.log)
    assert await idle_bot.stop() == 0 and "Traceback" not in idle_bot.log


@posix
async def test_it_never_spends_the_days_last_logins(discord, idle_bot):
    discord.logins_left = 50
    await idle_bot.spawn()
    await until(lambda: "Waiting 3600 s" in idle_bot.log)
    assert (await idle_bot.stop(), discord.identified) == (0, [])


async def test_a_lost_session_does_not_spend_the_last_logins_either(discord, idle_bot):
    await idle_bot.start()
    discord.logins_left = 50
    await discord.socket.send_json({"op": 9, "d": False})
    await until(lambda: "Attempting a reconnect" in idle_bot.log)
    assert "Only 50 logins" in idle_bot.log and len(discord.identified) == 1


async def test_a_second_bot_on_one_database_is_refused(discord, bot):
    async with BotProcess(discord, bot.folder, forked=True) as second:
        await second.spawn()
        assert await second.ended() == 78
    assert "already running" in bot.log and len(discord.identified) == 1


@posix
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_taps_in_flight_finish_and_closes_the_database(discord, bot, card, how):
    slow = discord.fail("callback", gate=asyncio.Event())
    tap = await discord.tap(2, card, "Twist", wait=False)
    await slow.struck.wait()
    bot.process.send_signal(how)
    while "restarting" not in (await discord.command(3, "help")).private:
        pass
    slow.gate.set()
    assert await bot.ended() == 0
    assert tap.kind == 7 and not list(bot.database.parent.glob("*-wal"))


@posix
async def test_only_its_owner_can_read_the_database(discord, bot, card):
    assert [file.stat().st_mode & 0o777 for file in bot.database.parent.iterdir()] == [0o600] * 4


@pytest.mark.parametrize("damage", ["not a database", "torn", "newer", "foreign"])
async def test_an_unusable_database_stops_the_start_and_is_left_untouched(discord, bot, card, damage):
    await bot.stop()
    if damage in ("newer", "foreign"):
        with closing(sqlite3.connect(bot.database)) as connection:
            connection.execute("PRAGMA user_version = 99" if damage == "newer" else "PRAGMA application_id = 1")
    else:
        whole = bot.database.read_bytes()
        bot.database.write_bytes(
            b"Dear diary" * 99 if damage == "not a database" else whole[:8192] + b"\xff" * (len(whole) - 8192)
        )
    before = bot.database.read_bytes()
    await bot.spawn()
    assert await bot.ended() == 78
    assert {"newer": "newer release", "foreign": "another program"}.get(damage, "is corrupt") in bot.log
    assert bot.database.read_bytes() == before and len(discord.identified) == 1


async def test_a_backup_taken_while_it_runs_can_be_restored(discord, bot, card):
    await discord.tap(2, card, "Twist")
    backup = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "backup", "copy.db", cwd=bot.folder, env=environment()
    )
    assert await backup.wait() == 0
    await discord.tap(2, card, "Tap")
    lost = await discord.new_lock(name="Made after the backup")
    await bot.stop()
    shutil.copy(bot.folder / "copy.db", bot.database)
    await bot.start()
    await discord.new_lock(name="Made after the restore")
    assert "is gone" in (await discord.tap(2, lost, "Tap")).private
    await discord.tap(2, card, "Turn")
    assert "✅ Twist → ❓" in card.text

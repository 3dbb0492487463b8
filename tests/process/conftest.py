import re

import pytest

from tests.quick import empty_database
from tests.standin.process import BotProcess
from tests.standin.server import Discord, until
from tests.standin.wire import Place


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server
    assert server.violations == []


@pytest.fixture
async def idle_bot(discord, tmp_path, request):
    settings = {"STANDIN_TROUBLE": str(tmp_path / "trouble"), "LOG_LEVEL": "debug"}
    if request.node.get_closest_marker("no_odds"):
        settings["STANDIN_NO_ODDS"] = "1"
    async with BotProcess(discord, tmp_path, forked=True, **settings) as process:
        yield process


@pytest.fixture
async def bot(idle_bot):
    idle_bot.database.parent.mkdir()
    idle_bot.database.write_bytes(empty_database())
    await idle_bot.start()
    yield idle_bot
    if idle_bot.process.returncode is None:
        assert await idle_bot.stop() == 0
    # At the most talkative level, after whatever the test has put the bot through.
    assert not any(secret in idle_bot.log for secret in ("stand-in.token", "secret-token", "Rubies", "twist")), (
        idle_bot.log
    )
    assert not re.search(r"Traceback|ERROR(?!.*The database is)", idle_bot.log), idle_bot.log


@pytest.fixture
async def card(discord, bot):
    """Of a lock that takes twist, tap, turn, and whose making is all done."""
    made = await discord.new_lock(name="Gate", difficulty="K", combination="twist tap turn", inside="Rubies")
    await until(lambda: discord.shown(Place(1)))
    return made

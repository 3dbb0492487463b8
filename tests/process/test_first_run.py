"""A new application, on a computer that has never run a bot."""

import sys

import pytest

from tests.standin import wire
from tests.standin.process import BotProcess
from tests.standin.server import Discord, until
from tests.standin.tls import certified

TOKEN = f"{'M' * 24}.Gabcde.{'x' * 38}"


@pytest.fixture
async def secure(tmp_path):
    """A stand-in behind TLS, with a certificate from an authority that nobody knows. Its root is in root.pem."""
    async with Discord(tls=certified(tmp_path / "root.pem")) as server:
        yield server


async def test_a_certificate_fault_is_named(secure, tmp_path):
    async with BotProcess(secure, tmp_path, forked=True, STANDIN_TLS="1") as bot:
        await bot.spawn()
        await until(lambda: "Trying again" in bot.log)
        assert "its certificate was not accepted" in bot.log and "this computer's date" in bot.log
        assert secure.requests == [] and wire.TOKEN not in bot.log


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a process be given roots of its own")
async def test_the_systems_certificates_are_trusted(secure, tmp_path):
    roots = str(tmp_path / "root.pem")
    # Not a fork, since aiohttp reads them when it is imported.
    async with BotProcess(secure, tmp_path, STANDIN_TLS="1", SSL_CERT_FILE=roots) as bot:
        await bot.start()
        assert "Twist" in (await secure.command(1, "help")).private


async def test_it_registers_for_the_installs_that_are_allowed_and_says_how_to_allow_the_other(discord, idle_bot):
    for installs, contexts, says in [
        ((0,), [0, 1], "tick User Install"),
        ((0, 1), [0, 1, 2], "add it to your own account"),
        ((1,), [0, 1, 2], "tick Guild Install"),
    ]:
        discord.installs = installs
        (idle_bot.folder / "log.txt").write_text("")
        await idle_bot.start()
        assert all(
            (each["integration_types"], each["contexts"]) == ([*installs], contexts) for each in discord.commands[0]
        )
        assert says in idle_bot.log and "&scope=applications.commands&integration_type=1" in idle_bot.log
        assert ("scope=bot+applications.commands" in idle_bot.log) == (0 in installs)
        await idle_bot.stop()


@pytest.mark.parametrize(
    ("fault", "how"),
    [
        ((400, 50035), {"errors": {"0": {"name": {"_errors": [{"code": "BAD", "message": "Not so fast"}]}}}}),
        ((400, 30034), {"reason": "Not so fast"}),
        ((403, 20012), {"reason": "Not so fast"}),
    ],
)
async def test_any_other_refusal_to_register_stops_it_with_discords_reason(discord, idle_bot, fault, how):
    discord.fail("PUT", *fault, **how)
    await idle_bot.spawn()
    assert await idle_bot.ended() == 78
    assert "Not so fast" in idle_bot.log.splitlines()[-1] and "Traceback" not in idle_bot.log


async def test_trouble_at_discord_while_registering_is_waited_out(discord, idle_bot):
    discord.fail("PUT", 503)
    await idle_bot.start()
    assert "Trying again" in idle_bot.log and discord.commands[0]


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (f'"DISCORD_TOKEN={TOKEN}" \r\n', "Line 1 of .env is in quotes"),
        (f"# Mine\n'DISCORD_TOKEN={TOKEN}'", "Line 2 of .env is in quotes"),
        (f"“DISCORD_TOKEN={TOKEN}”", "is in quotes"),
        (f"DISCORD_TOKEN=\r\n{TOKEN}\r\n", "on a line below"),
        (f"DISCORD_TOKEN= \n\n'{TOKEN}'\n# More", "on a line below"),
        (f"DISCORD_TOKEN: {TOKEN}", "has no ="),
        (f"# DISCORD_TOKEN={TOKEN}", "starts with #"),
        (f"TOKEN={TOKEN}", "looks like a token"),
        (TOKEN, "looks like a token"),
    ],
)
async def test_a_token_that_cannot_be_read_is_explained_and_never_printed(idle_bot, saved, says):
    (idle_bot.folder / ".env").write_bytes(saved.encode())
    await idle_bot.spawn("--or-practice", DISCORD_TOKEN="")
    assert await idle_bot.ended() == 78
    assert says in idle_bot.log.replace(str(idle_bot.folder.resolve() / ".env"), ".env")
    assert not any(part in idle_bot.log for part in TOKEN.split("."))


async def test_another_setting_that_cannot_be_read_is_named_and_the_bot_starts(idle_bot):
    (idle_bot.folder / ".env").write_text(f'"RETENTION_DAYS=30"\n"DISCORD_TOKEN={TOKEN}"')
    await idle_bot.start()
    assert "RETENTION_DAYS was not read" in idle_bot.log and "DISCORD_TOKEN" not in idle_bot.log


async def test_a_setting_may_end_in_a_phones_full_stop(discord, idle_bot):
    await idle_bot.start(DISCORD_TOKEN=f"{wire.TOKEN}.", LOG_LEVEL="ｉｎｆｏ.", DEV_GUILD_ID=f"{wire.SERVER}.")
    assert discord.commands[wire.SERVER]

"""Connections to the REST API are kept, and one that has been closed unnoticed costs nothing but time."""

import asyncio
import ssl
import sys

import aiohttp
import pytest

from bot.chat.connections import again_if_closed, client_options
from tests.standin.link import Link
from tests.standin.process import BotProcess
from tests.standin.server import HERE, Discord, until
from tests.standin.tls import certified
from tests.standin.wire import Place


@pytest.fixture
async def link(discord):
    async with Link(discord.port) as link:
        yield link


@pytest.fixture
def idle_bot(link, idle_bot):
    idle_bot.settings["STANDIN_REST_PORT"] = str(link.port)
    return idle_bot


@pytest.fixture
async def tumblers(discord, bot):
    card = await discord.new_lock("tumbler new", tumblers="11")
    await until(lambda: discord.shown(Place(1)) and not bot.query("SELECT * FROM owed"))
    return card


def close_after(discord, link, route):
    """The link closes its connections once the next request that matches has been carried out."""
    carry_out = discord.carry_out

    def closing(request, body, files):
        if route in request:
            discord.carry_out = carry_out
            link.close_unnoticed()
        return carry_out(request, body, files)

    discord.carry_out = closing


async def open_six(discord, link):
    held = discord.fail("callback", times=6, gate=asyncio.Event())
    asked = [await discord.command(user, "help", wait=False) for user in range(10, 16)]
    await until(lambda: not held.times)
    held.gate.set()
    await until(lambda: all(each.kind for each in asked))
    await discord.command(1, "help")
    assert link.opened >= 6


async def test_a_tap_is_answered_once_with_its_picture_however_many_connections_were_closed(
    discord, link, bot, tumblers
):
    await open_six(discord, link)
    link.close_unnoticed()
    before, picture = len(discord.requests), tumblers.files
    tap = await discord.tap(2, tumblers, "Roll")
    await bot.stop()
    assert tap.kind == 7 and tumblers.files and tumblers.files is not picture and bot.locks()[0].revision == 1
    assert link.closed_on_use == 1 and sum("callback" in each for each in discord.requests[before:]) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a process be given roots of its own")
async def test_behind_tls_too_the_second_try_is_on_a_new_connection(tmp_path):
    async with Discord(tls=certified(tmp_path / "root.pem")) as discord, Link(discord.port) as link:
        settings = {"STANDIN_REST_PORT": str(link.port), "SSL_CERT_FILE": str(tmp_path / "root.pem")}
        async with BotProcess(discord, tmp_path, STANDIN_TLS="1", **settings) as bot:
            await bot.start()
            await open_six(discord, link)
            link.close_unnoticed()
            opened = link.opened
            assert "Twist" in (await discord.command(1, "help")).private
            assert link.opened == opened + 1 and "refused a message" not in bot.log


async def test_and_so_on_asyncios_own_loop_which_windows_uses(tmp_path):
    async with Discord(tls=certified(tmp_path / "root.pem")) as discord, Link(discord.port) as link:
        trusting = ssl.create_default_context(cafile=tmp_path / "root.pem")
        async with aiohttp.ClientSession(connector=client_options()["connector"]) as session:

            async def ask():
                async with session.patch(f"https://127.0.0.1:{link.port}/", ssl=trusting) as response:
                    return await response.read()

            await asyncio.gather(*(ask() for _ in range(6)))
            link.close_unnoticed()
            await again_if_closed(ask)
        assert link.opened == 7


async def test_connections_outlast_the_gateways(discord, link, bot, tumblers):
    await open_six(discord, link)
    opened, first = link.opened, discord.socket
    await first.send_json({"op": 7})
    await until(lambda: discord.socket is not first)
    await discord.tap(2, tumblers, "Roll")
    assert link.opened == opened


async def test_a_post_that_follows_an_answer_arrives_once_with_its_picture(discord, link, bot):
    close_after(discord, link, "callback")
    card = await discord.new_lock("tumbler new", inside="Rubies")
    await bot.stop()
    assert link.closed_on_use == 1 and discord.shown() == [card] and card.files


async def test_a_follow_up_arrives_once_with_its_picture(discord, link, bot):
    close_after(discord, link, "callback")
    muted = Place(permissions=HERE.permissions & ~(1 << 11))
    card = await discord.new_lock("tumbler new", muted, inside="Rubies")
    await bot.stop()
    assert link.closed_on_use == 1 and discord.shown() == [card] and card.files
    assert sum(each.startswith("POST /webhooks") for each in discord.requests) == 1


async def test_an_older_card_is_still_edited(discord, link, bot, tumblers):
    close_after(discord, link, "callback")
    await discord.command(2, "lock show")
    await until(lambda: not tumblers.buttons)
    assert link.closed_on_use == 1 and "refused a message" not in bot.log


async def test_a_deferred_answer_is_still_filled_in(discord, link, bot):
    close_after(discord, link, "callback")
    preview = await discord.command(1, "heist start", file=b"name\nGate")
    await until(lambda: "Begin" in preview.original.buttons)
    assert preview.kind == 5 and link.closed_on_use == 1 and not preview.followups


@pytest.mark.parametrize("route", ["POST /channels/7000/", "POST /channels/1/"], ids=["post", "DM"])
async def test_what_landed_as_its_connection_broke_is_not_made_twice(discord, bot, route):
    broken = discord.fail(route, 500, dropped=True, landed=True)
    await discord.new_lock("tumbler new", inside="Rubies")
    await until(lambda: not broken.times and not bot.query("SELECT * FROM owed"))
    await bot.stop()
    assert len(discord.shown()) == len(discord.shown(Place(1))) == 1


@pytest.mark.parametrize(("pause", "connections"), [(240, 1), (390, 2)])
async def test_a_connection_is_kept_through_a_pause_but_not_as_long_as_discord_keeps_it(
    discord, link, monkeypatch, pause, connections
):
    async with aiohttp.ClientSession(connector=client_options()["connector"]) as session:
        for now in (0, pause):
            monkeypatch.setattr(aiohttp.connector, "monotonic", lambda now=now: now)
            async with session.get(f"http://127.0.0.1:{link.port}/api/users/@me") as response:
                assert (await response.json())["id"]
    assert link.opened == connections

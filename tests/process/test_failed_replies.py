import asyncio
import io
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from tests.standin.server import HERE, until
from tests.standin.wire import ALL_PERMISSIONS, Place

REPLY = "callback"
NEW_MESSAGES = r"POST /(webhooks|channels/7000)"


@pytest.mark.parametrize(
    ("fault", "how"),
    [
        ((500, 0), {}),
        ((502, 0), {"landed": True}),
        ((500, 0), {"times": 2}),
        ((429, 0), {}),
        ((404, 10062), {}),
        ((404, 10008), {}),
        ((400, 30046), {}),
    ],
    ids=["5xx", "already answered", "5xx past the deadline", "429", "too late", "card deleted", "too many edits"],
)
async def test_the_move_counts_once_and_the_table_still_gets_to_see_it(discord, bot, card, fault, how):
    discord.fail(REPLY, *fault, **how)
    await discord.tap(2, card, "Twist", wait=False)
    await until(lambda: "✅ Twist" in discord.card().text)
    await bot.stop()
    assert bot.locks()[0].revision == 1 and sum(bool(each.buttons) for each in discord.shown()) == 1


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ((400, 200000), "AutoMod"),
        ((400, 50083), "archived"),
        ((403, 160005), "locked"),
        ((403, 50013), "Ask an admin"),
        ((404, 10003), "Nothing is lost"),
    ],
)
async def test_when_no_card_can_be_shown_the_user_is_told_and_show_recovers(discord, bot, card, fault, advice):
    # The picture may be the cause, so each message is tried again without it.
    discord.fail(REPLY, *fault, times=4)
    blocked = discord.fail("POST /channels", *fault, times=9)
    tap = await discord.tap(2, card, "Twist")
    assert advice in tap.private and "/lock show" in tap.private
    blocked.times = 0
    await discord.command(2, "lock show")
    assert "✅ Twist" in discord.card().text and bot.locks()[0].revision == 1


@pytest.mark.parametrize("fault", [(404, 10062), (400, 200000), (400, 50035)])
async def test_a_failed_private_reply_never_turns_into_a_public_one_that_shows_the_options(discord, bot, fault):
    discord.fail(REPLY, *fault)
    made = await discord.command(1, "lock new", combination="twist tap turn", wait=False)
    await until(lambda: discord.shown(Place(1)))
    await bot.stop()
    assert made.original is None if fault[1] == 10062 else "/lock show" in made.original.text and made.original.viewer
    assert discord.card() and "twist → tap → turn" in discord.shown(Place(1))[0].text


async def test_a_command_whose_first_try_landed_still_learns_its_cards_id(discord, bot, card):
    discord.fail(REPLY, 502, landed=True)
    shown = await discord.command(2, "lock show")
    await until(lambda: not card.buttons)
    assert bot.locks()[0].message == shown.original.id


async def test_a_player_without_commands_can_ask_for_a_card_that_never_arrived(discord, bot):
    await discord.command(2, "heist start", file=b"name,difficulty\nOne,100%\nTwo,K", solo=True)
    one = await until(discord.card)
    discord.fail(NEW_MESSAGES, 403, 50013, times=4)
    lost = await discord.tap(2, one, "Next lock")
    await until(lambda: lost.private)
    assert "/lock show" in lost.private and discord.card() is one
    await discord.tap(2, lost.followups[-1], "Show card")
    await until(lambda: "Two" in discord.card().text)


async def test_next_lock_brings_a_card_that_a_crash_kept_from_being_posted(discord, bot):
    await discord.command(2, "heist start", file=b"name,difficulty\nOne,100%\nTwo,K\nThree,K", solo=True)
    one = await until(discord.card)
    never, next_lock = discord.fail(REPLY, gate=asyncio.Event()), one.buttons["Next lock"]["custom_id"]
    await discord.press(2, one, next_lock, wait=False)
    await never.struck.wait()
    bot.process.kill()
    await bot.ended()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE locks SET touched = touched - 60")
    await bot.start()
    await discord.press(2, one, next_lock)
    await until(lambda: "Two" in discord.card().text)
    assert len(bot.locks()) == 2


@pytest.mark.parametrize("landed", [False, True])
async def test_a_dropped_connection_is_tried_again(discord, bot, card, landed):
    discord.fail(REPLY, 500, dropped=True, landed=landed)
    assert (await discord.tap(2, card, "Twist")).kind == 7
    await bot.stop()
    await bot.start()
    discord.fail(REPLY, 500, dropped=True, landed=landed)
    preview = await discord.command(1, "heist start", file=b"name\nGate")
    await until(lambda: "Begin" in preview.original.buttons)


async def test_suggestions_that_come_too_late_are_no_error(discord, bot):
    late = discord.fail(REPLY, 404, 10062, times=2)
    await discord.command(1, "lock new", focused="theme", theme="", wait=False)
    await until(lambda: not late.times)
    assert await bot.stop() == 0 and "ERROR" not in bot.log


@pytest.mark.parametrize("fault", [(400, 50035), (403, 400001), (400, 50110), (413, 40005), (422, 12345)])
async def test_a_refused_picture_becomes_a_text_map(discord, bot, fault):
    discord.fail("", *fault, times=99, only_files=True)
    card = await discord.new_lock("tumbler new", map="oo2o")
    await discord.tap(2, card, "Roll")
    assert "```" in card.text and not card.files
    assert "level 2 on tumbler 2" in (await discord.tap(1, card, "GM")).private


async def test_a_taps_picture_arrives_whole_though_its_first_try_meets_a_rate_limit(discord, bot):
    card = await discord.new_lock("tumbler new", tumblers="5")
    before = card.files
    discord.fail(REPLY, 429)
    assert (await discord.tap(2, card, "Roll")).kind == 7 and card.files is not before
    assert Image.open(io.BytesIO(card.files["lock.png"])).convert("RGB").size == (530, 300)


async def test_without_the_right_to_attach_no_picture_is_tried(discord, bot):
    card = await discord.new_lock("tumbler new", Place(permissions=ALL_PERMISSIONS & ~(1 << 15)))
    assert "```" in card.text and not card.files


@pytest.mark.parametrize("fault", [(403, 50007), (400, 50007), (403, 50278)])
async def test_closed_dms(discord, bot, fault):
    discord.fail("POST /channels/1/", *fault)
    made = await discord.command(1, "lock new", combination="twist tap turn")
    await until(lambda: "couldn't DM you" in made.private)
    assert "twist → tap → turn" in made.private and discord.card()


async def test_a_busy_database_is_said_to_be_busy_in_time(discord, bot, card):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        taps = [await discord.tap(user, card, "Twist", wait=False) for user in (2, 3, 4, 5)]
        await until(lambda: all("busy. Nothing was changed" in tap.private for tap in taps))
    await discord.tap(2, card, "Twist")
    assert bot.locks()[0].revision == 1


@pytest.mark.parametrize(("pragma", "word"), [("query_only = ON", "read-only"), ("max_page_count = 1", "full")])
async def test_a_read_only_or_full_database_saves_nothing_by_halves(discord, bot, card, pragma, word):
    (bot.folder / "trouble").write_text(f"PRAGMA {pragma}")
    rows = "name,notes\n" + f"Lock,{'n' * 500}\n" * 50
    started = await discord.command(1, "heist start", file=rows.encode())
    await until(lambda: f"is {word}. Nothing was changed" in started.private)
    assert (
        bot.query("SELECT * FROM heists") == []
        and "Nothing has happened" in (await discord.tap(2, await discord.more(2, card), "Log")).private
    )


async def test_a_slow_database_gets_a_deferral_and_then_the_real_answer(discord, bot):
    card = await discord.new_lock("tumbler new")
    await until(lambda: discord.shown(Place(1)))
    (bot.folder / "trouble").write_text("3.2")
    discord.fail("PATCH /webhooks", 400, 50035, only_files=True)  # As reported of pictures after a deferral.
    tap, made = (
        await discord.tap(2, card, "Roll", wait=False),
        await discord.command(1, "lock new", inside="Rubies", wait=False),
    )
    await until(lambda: "worn pick" in card.text and discord.card() is not card)
    assert (tap.kind, made.kind) == (6, 5) and "Rubies" in made.private
    assert not any("Rubies" in each.text for each in discord.shown(HERE))


async def test_an_old_or_strange_button_is_explained_in_private(discord, bot, card):
    for button, says in [
        ("lw1:play:5:0:guess:twist", "is gone"),
        ("lw1:gm:5", "is gone"),
        ("lw1:page:log:5:0", "is gone"),
        ("lw1:next:5", "is gone"),
        ("lw1:begin:5", "is gone"),
        ("lw1:thief:kit:5", "deleted"),
        ("lw1:adopt:lost", "no longer offered"),
        ("lw1:play:{lock}:0:auto:", "not a move"),
        ("lw1:rule:{lock}:0:open", "Only this lock's GM"),
        ("lw1:play:99999999999999999999:0:auto:", "don't know"),
        ("lw1:play:{lock}", "don't know"),
        ("lw2:gm:{lock}", "don't know"),
        ("", "don't know"),
    ]:
        assert says in (await discord.press(2, card, button.format(lock=bot.locks()[0].id))).private
    assert bot.locks()[0].revision == 0


async def test_a_private_answer_never_replaces_a_public_message(discord, bot, card):
    asked = await discord.press(1, card, f"lw1:rule:{bot.locks()[0].id}:0:tell")
    assert "Rubies" in asked.private and "Rubies" not in card.text


async def test_a_command_that_the_bot_no_longer_has_is_explained(discord, idle_bot):
    await idle_bot.start()
    assert "may have changed" in (await discord.command(1, "lock smash")).private


async def test_an_oversized_file_is_not_downloaded(discord, bot):
    assert "too big" in (await discord.command(1, "heist start", file=b"x" * 2_100_000)).private
    assert "GET /files" not in discord.requests

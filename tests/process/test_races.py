import asyncio
import signal

import pytest

from tests.standin.server import until
from tests.standin.soak import soak


async def test_a_double_tap_plays_once_and_both_are_answered(discord, bot):
    card = await discord.new_lock("tumbler new")
    roll = card.buttons["Roll"]["custom_id"]
    taps = await asyncio.gather(*(discord.press(2, card, roll) for _ in range(2)))
    assert ([tap.kind for tap in taps], bot.locks()[0].game.public.turns) == ([7, 7], 1)


async def test_of_two_players_at_once_one_plays_and_the_other_is_told(discord, bot, card):
    first, second = await asyncio.gather(discord.tap(2, card, "Twist"), discord.tap(3, card, "Tap"))
    await until(lambda: "is picking" in second.private)
    assert (bot.locks()[0].revision, first.private) == (1, "") and "✅ Twist" in card.text


async def test_a_repeated_event_plays_once_even_after_a_restart(discord, bot):
    await discord.new_lock("tumbler new")
    roll = await discord.command(2, "tumbler roll", wait=False)
    await discord.dispatch("INTERACTION_CREATE", roll.payload)
    await until(lambda: roll.kind)
    await bot.stop()
    assert discord.requests.count(f"POST /interactions/{roll.id}/{roll.token}/callback") == 1
    await bot.start()
    await discord.dispatch("INTERACTION_CREATE", roll.payload)
    await discord.command(2, "lock odds")
    assert bot.locks()[0].revision == 1


async def test_repeated_autocomplete_is_answered_once(discord, bot):
    asked = await discord.command(1, "lock new", focused="make", make="ir", wait=False)
    await discord.dispatch("INTERACTION_CREATE", asked.payload)
    await asked.answered.wait()
    assert asked.data["choices"] == [{"name": "iron", "value": "iron"}]


async def test_a_late_tap_on_a_retired_card_plays_and_leaves_it_retired(discord, bot, card):
    twist = card.buttons["Twist"]["custom_id"]
    await discord.command(2, "lock show")
    await until(lambda: not card.buttons)
    await discord.press(2, card, twist)
    await bot.stop()
    assert not card.buttons and "✅ Twist" in discord.card().text


async def test_a_resumed_gateway_may_replay_a_tap(discord, bot, card):
    tap, old = await discord.tap(2, card, "Twist"), discord.socket
    await old.send_json({"op": 7, "d": None})
    await until(lambda: discord.socket is not old)
    await discord.dispatch("INTERACTION_CREATE", tap.payload)
    await discord.tap(2, card, "Tap")
    assert (bot.locks()[0].revision, len(discord.identified)) == (2, 1)


async def test_the_card_ends_on_the_newest_state_when_replies_land_out_of_order(discord, bot, card):
    slow = discord.fail("callback", gate=asyncio.Event())
    first = await discord.tap(2, card, "Twist", wait=False)
    await slow.struck.wait()
    await discord.tap(2, card, "Twist", wait=False)  # Out of date: it only repaints.
    await discord.press(2, card, f"lw1:play:{bot.locks()[0].id}:1:guess:tap")
    slow.gate.set()
    await until(lambda: first.kind or "10062" in bot.log)
    await bot.stop()
    assert "✅ Twist → ✅ Tap" in card.text


async def test_two_commands_whose_cards_land_out_of_order_leave_one_true_card(discord, bot, card):
    slow = discord.fail("callback", gate=asyncio.Event())
    first = await discord.command(2, "lock try", action="twist", wait=False)
    await slow.struck.wait()
    await discord.command(2, "lock try", action="tap")
    slow.gate.set()
    await first.answered.wait()
    await bot.stop()
    (live,) = [message for message in discord.shown() if message.buttons]
    assert "✅ Twist → ✅ Tap" in live.text


async def test_a_double_tap_on_next_lock_begin_or_undo_counts_once(discord, bot):
    async def twice(user, message, label):
        button = message.buttons[label]["custom_id"]
        await asyncio.gather(*(discord.press(user, message, button) for _ in range(2)))

    preview = await discord.command(1, "heist start", file=b"name,difficulty\nOne,100%\nTwo,K\nThree,K")
    await until(lambda: preview.original.buttons)
    await twice(1, preview.original, "Begin")
    one = await until(discord.card)
    await discord.tap(2, one, "Start")
    await twice(2, one, "Next lock")
    two = await until(lambda: discord.card() is not one and discord.card())
    await discord.tap(2, two, "Tap")
    await discord.tap(2, await discord.more(2, two), "Stop")
    await twice(1, (await discord.tap(1, two, "GM")).original, "Undo")
    await bot.stop()
    assert [(lock.spec.name, lock.holder) for lock in bot.locks()] == [("One", 2), ("Two", 2)]
    assert len(discord.shown()) == 3


async def test_a_flood_is_slowed_and_others_play_on(discord, bot, card):
    discord.checking = False  # Or the stand-in itself might be too slow for the deadline.
    flood = await asyncio.gather(*(discord.command(3, "help") for _ in range(80)))
    assert 0 < sum("Slow down" in each.private for each in flood) <= 20
    odds = await asyncio.gather(*(discord.command(4, "tumbler odds", tumblers="hard") for _ in range(3)))
    await discord.tap(2, card, "Twist")
    await until(lambda: all(each.private for each in odds))
    assert "✅ Twist" in card.text and sum("Opens" in each.private for each in odds) == 1


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
async def test_kill_9_loses_no_answered_move(tmp_path):
    moves, _ = await soak(tmp_path, kills=4)
    assert moves > 0

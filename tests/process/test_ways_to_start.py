"""Boost, Start anyway and an own roll need only buttons, even where the bot can edit no card."""

import asyncio

from tests.process.test_places import USER_INSTALLS
from tests.standin.server import until


async def test_each_way_to_start_works_where_only_the_gm_has_the_app(discord, bot):
    place = USER_INSTALLS["a group DM"]
    card = await discord.new_lock(place=place, difficulty="DC 15")
    await discord.submit(await discord.tap(2, card, "Boost"), modifier="9", boost="+2")
    await until(lambda: "83% to open" in discord.card(place).text)

    card = await discord.new_lock(place=place, difficulty="DC 15")
    warned = await discord.submit(await discord.tap(3, card, "Start"), modifier="1")
    assert "would have 75%, you 33%" in warned.private
    await discord.tap(3, warned.original, "Start anyway")
    await until(lambda: "33% to open" in discord.card(place).text)

    card = await discord.new_lock(place=place, difficulty="own roll")
    await discord.tap(3, (await discord.tap(3, card, "Start")).original, "Full success")
    await until(lambda: "75% to open" in discord.card(place).text)


async def test_racing_forms_give_one_player_one_boost(discord, bot):
    card = await discord.new_lock(difficulty="DC 30")
    forms = [await discord.tap(2, card, "Boost") for _ in range(3)]
    answers = await asyncio.gather(*(discord.submit(form, modifier="0", boost="d4") for form in forms))
    assert sum("your one boost" in answer.private for answer in answers) == 2 and bot.locks()[0].revision == 1

"""Whole games where the bot is installed only to one player, and so can do nothing but answer."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.standin.server import until
from tests.standin.wire import Place

pytestmark = [pytest.mark.no_odds, pytest.mark.long]

THERE = Place(901, server=902, has_bot=False)
JOB = b"""name,after,when,check,difficulty,answer,risk,mishap,goal,description
Doorman,,,Deception or Persuasion DC 14,,,blocks,He isn't having it.,,
Back door,,,,PF2e simple,,,,,
Loose stair,Doorman or Back door,at once,Acrobatics DC 12,,,1d6 damage + 1 noise,The tread gives way.,,
Brass head,Loose stair,,,,echo / your own voice,,,yes,I answer but I never ask.
The watch,,alarm,group Stealth DC 13,,,caught,Lanterns on every side.,,
Rooftops,,leaving,Climb 75%,,,2d6 damage,,,
"""


async def lowest(discord, words, viewer=None):
    def found():
        shown = reversed(discord.shown(THERE, viewer))
        return next((each for each in shown if words in each.buttons or words in each.text), None)

    return await until(found)


async def tap(discord, user, label):
    return await discord.tap(user, await lowest(discord, label, user), label)


async def test_a_gms_job_with_guards_a_riddle_and_a_getaway_across_a_restart(discord, bot):
    await discord.command(1, "heist start", THERE, file=JOB)
    await tap(discord, 1, "Begin")
    await tap(discord, 2, "Doorman")
    await discord.submit(await tap(discord, 2, "Roll"), skill="30")
    await lowest(discord, "🎲 Loose stair")
    assert not any("Rooftops" in each.text or "The watch" in each.text for each in discord.shown(THERE))
    await discord.submit(await tap(discord, 2, "Roll"), skill="-10")
    assert "damage" in (await lowest(discord, "The tread gives way")).text

    assert await bot.stop() == 0
    await bot.start()
    await discord.command(1, "heist noise", THERE, change=5)
    await lowest(discord, "🎲 The watch")
    await discord.submit(await tap(discord, 2, "Roll"), skill="30")
    await tap(discord, 2, "Go on")
    await lowest(discord, "✅ The watch")
    await tap(discord, 3, "Brass head")
    await discord.submit(await tap(discord, 3, "Answer"), answer="The Echo!")
    await tap(discord, 3, "Leave")
    await tap(discord, 3, "Leave now")
    await lowest(discord, "🎲 Rooftops")
    await tap(discord, 3, "Roll")
    assert "**Won**" in (await lowest(discord, "Library")).text
    assert not any(each.startswith("POST /v10/channels/901") for each in discord.requests)


async def test_racing_taps_take_one_job_and_never_overspend_and_the_campaign_outlasts_a_restart(discord, bot):
    await discord.command(1, "table", THERE, timezone="Lisbon")
    await discord.command(1, "heist campaign", THERE, challenge="easy")
    offers = await lowest(discord, "Safer job")
    await asyncio.gather(*(discord.tap(user, offers, "Safer job") for user in (1, 2)))
    await until(lambda: any("chose a job first" in each.text for each in discord.messages.values()))
    ((starter,),) = bot.query("SELECT gm FROM heists")
    await discord.command(starter, "heist end", THERE)
    await lowest(discord, "Job 2 of 5")

    assert await bot.stop() == 0
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE campaigns SET state = json_set(state, '$.results[0].banked', 300)")
    await bot.start()
    for user, ware in ((1, "A clue"), (2, "Training")):
        await tap(discord, user, "Fence")
        await tap(discord, user, ware)
    await asyncio.gather(*(tap(discord, user, "Yes, buy it") for user in (1, 2)))
    assert bot.query("SELECT json_array_length(state, '$.bought') FROM campaigns") == [(1,)]
    assert "Europe/Lisbon" in (await discord.command(2, "table", THERE)).original.text

"""Solo heists one after another, through the real process."""

import asyncio

from tests.standin.server import until
from tests.standin.wire import Place


def newest(discord, place, words):
    return next((each for each in reversed(discord.shown(place)) if words in each.text), None)


async def test_channels_that_ask_at_once_get_one_heist_and_go_on_by_buttons_alone(discord, bot):
    place, other = Place(501, server=500, has_bot=False), Place(502)
    await asyncio.gather(
        *(discord.command(user, "heist daily", at) for user, at in enumerate((place, place, other), 1))
    )
    openings = [await until(lambda at=at: newest(discord, at, "This run counts")) for at in (place, other)]
    assert openings[0].text == openings[1].text
    assert bot.query("SELECT count(*) FROM daily_runs") == bot.query("SELECT count(*) FROM heists") == [(2,)]

    ((player,),) = bot.query("SELECT gm FROM heists WHERE channel = 501")
    for player_next, label in ((4, "Play again"), (5, "New heist"), (6, "Today's heist")):
        await until(lambda: len(bot.query("SELECT 1 FROM heists WHERE channel = 501")) == player_next - 3)  # noqa: B023
        board = (await discord.command(player, "heist status", place)).original
        board = (await discord.tap(player, board, "Map")).original
        await discord.tap(player, (await discord.tap(player, board, "Leave")).original, "Leave now")
        if bot.query("SELECT 1 FROM heists WHERE channel = 501 AND stage = 'running'"):  # This one has a getaway.
            await discord.command(player, "heist end", place)
        recap = await until(lambda: (found := newest(discord, place, "opened.")) and found.id > board.id and found)  # noqa: B023
        player = player_next
        await discord.tap(player, recap, label)
    await until(lambda: len(bot.query("SELECT 1 FROM heists WHERE channel = 501")) == 4)
    runs = bot.query(
        "SELECT json_extract(state, '$.day') > 0, json_extract(state, '$.practice')"
        " FROM heists WHERE channel = 501 ORDER BY id"
    )
    assert runs == [(1, 0), (1, 1), (0, 0), (1, 1)]

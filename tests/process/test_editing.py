import asyncio

from tests.standin.server import until
from tests.standin.wire import Place

ONLY_THE_GMS = Place(501, server=500, has_bot=False)


async def test_a_heist_is_built_and_changed_where_the_bot_is_installed_to_the_gm_alone(discord, bot):
    place = ONLY_THE_GMS
    editor = (await discord.command(1, "heist plan", place)).original
    await discord.submit(await discord.tap(1, editor, "+ Lock"), name="Gate", difficulty="100%")
    await discord.submit(await discord.tap(1, editor, "+ Lock"), name="Vualt")
    await discord.tap(1, editor, "Begin")
    await until(lambda: discord.card(place))
    await discord.tap(1, editor, "Edit")
    before = len(discord.shown(place))
    await discord.submit(await discord.tap(1, editor, "+ Tumblers"), name="Hidden safe")
    assert "Hidden safe" in editor.text and len(discord.shown(place)) == before
    await discord.submit(await discord.tap(1, editor, "Settings"), alarm="9", favours="3")
    await until(lambda: "0/9" in discord.card(place).text)


async def test_forms_sent_at_the_same_moment_are_all_applied(discord, bot):
    editors = [(await discord.command(1, "heist plan")).original for _ in range(6)]
    forms = [await discord.tap(1, editor, "+ Lock") for editor in editors]
    await asyncio.gather(*(discord.submit(form, name=f"Door {number}") for number, form in enumerate(forms)))
    assert bot.query("SELECT count(DISTINCT id) FROM plan_rows") == bot.query("SELECT waiting FROM heists") == [(6,)]

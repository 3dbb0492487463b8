"""What Discord's own apps make of our messages and forms."""

from tests.standin import wire
from tests.standin.server import until
from tests.standin.wire import Place


async def test_each_showing_of_a_form_has_its_own_id_and_an_old_id_still_works(discord, bot):
    card = await discord.new_lock(difficulty="DC 15")
    first, second = [await discord.tap(2, card, "Start") for _ in range(2)]
    assert first.data["custom_id"] != second.data["custom_id"]
    first.data["custom_id"] = first.data["custom_id"].rpartition("~")[0]
    await discord.submit(first, modifier="2")
    assert "Twist" in card.buttons


async def test_after_a_private_reply_the_card_goes_to_the_channel_where_the_bot_may_post(discord, bot):
    made = await discord.command(1, "lock new", inside="Rubies")
    await until(discord.card)
    assert made.original.viewer and made.followups == []
    muted = Place(7_001, permissions=wire.ALL_PERMISSIONS & ~(1 << 11))
    made = await discord.command(1, "lock new", muted, inside="Rubies")
    assert await until(lambda: discord.card(muted)) in made.followups


async def test_commands_are_mentions_even_after_a_start_that_registers_nothing(discord, bot):
    mention = f"Make one with </lock new:{discord.command_ids[0, 'lock']}> or </tumbler new:"
    assert mention in (await discord.command(2, "lock show")).private
    await bot.stop()
    await bot.start()
    assert mention in (await discord.command(2, "lock show")).private
    assert sum(request.startswith("PUT") for request in discord.requests) == 1
    card = await discord.new_lock(name="/lock show", description="Try `/help` or (/help)")
    assert "</" not in card.text
    said = (await discord.command(1, "gm rekey", make="a /lock show")).private
    assert "</gm makes:" in said and "</lock" not in said

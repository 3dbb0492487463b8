"""Odds that come after their preview, through the real process."""

from tests.standin.server import until
from tests.standin.wire import Place

JOB = b"name,after,difficulty\nGate,,K\nVault,Gate,A\n"


async def preview(discord, gm, **options):
    shown = (await discord.command(gm, "heist start", Place(100 + gm), file=JOB, **options)).original
    await until(lambda: shown.buttons)
    return shown


async def test_late_odds_never_paint_over_a_message_that_has_moved_on(discord, bot):
    """The worker takes them in turn, so once the last has its odds, the others have had their chance."""
    begun = await preview(discord, 1)
    assert "🎲" not in begun.text
    await discord.tap(1, begun, "Begin")

    on_a_row = await preview(discord, 2, alarm=7)
    await discord.tap(2, on_a_row, "Edit")
    menu = next(
        part for row in on_a_row.components[0]["components"] for part in row.get("components", ()) if part["type"] == 3
    )
    await discord.press(2, on_a_row, menu["custom_id"], values=["1"])

    outdated = await preview(discord, 3, alarm=8)
    await discord.command(9, "thief set", Place(103), modifier=12)

    last = await preview(discord, 4, alarm=9)
    await until(lambda: "🎲" in last.text)
    assert "has begun" in begun.text and "Drop" in on_a_row.buttons
    assert not any("🎲" in each.text for each in (begun, on_a_row, outdated))
    await preview(discord, 5, alarm=10)  # The bot still stops cleanly with one under way.

"""Two campaigns, to their ends: one won and one lost."""

from bot.cards import ids
from scripts.player import live_ids
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.alice, "heist campaign", setting="town")
    await _play_through(s, "won", knows=True)
    await s.type(s.alice, "heist campaign", setting="hacking", challenge="hard")
    await _play_through(s, "lost", knows=False)
    await s.type(s.bob, "heist record")
    await s.snap("record")


async def _play_through(s: Shoot, name: str, *, knows: bool) -> None:
    for number, job in enumerate(("Richer job", "Richer job", "Safer job", "Safer job", "Go for the vault"), 1):
        await s.snap(f"{name}-before-{number}")
        if number > 1:
            await _shop(s, f"{name}-fence-{number}" if number in (2, 5) else "")
        await s.tap(s.alice, job)
        if number == 5:
            await s.play_on(f"{name}-vault", knows=knows, every=False)
        else:
            await s.player.finish(knows=knows or None)
        if number == 1:
            await s.snap(f"{name}-recap", back=2)
    await s.snap(f"{name}-ending")


async def _shop(s: Shoot, name: str) -> None:
    """Buys the first thing that the purse allows."""
    fence = (await s.tap(s.alice, "Fence")).response
    wares = [each for each in live_ids(fence.message.components) if isinstance(each, ids.Buy)]
    if name:
        await s.snap(name, fits=True)
    if wares:
        await s.alice.click(fence.message, custom_id=str(wares[0]))
        if name:
            await s.snap(f"{name}-asks", fits=True)
        await s.tap(s.alice, "Yes, buy it")

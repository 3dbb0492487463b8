"""The tutorial, card by card."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.alice, "heist start", sample="tutorial", solo=True)
    await s.snap("opening", back=2)
    taps = 0
    while tap := await s.player.next_tap():
        await s.snap(f"{(taps := taps + 1):02}")
        await s.player.tap(tap)
    await s.snap("recap")

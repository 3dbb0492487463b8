"""Random heists and the daily one."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.alice, "thief set", name="Wick", modifier=7)
    await s.type(s.gm, "heist random", setting="town", size="short", seed="4")
    await s.snap("preview", s.gm, shows="Begin")
    await s.tap(s.gm, "Edit")
    await s.snap("editor", s.gm)
    await s.type(s.alice, "heist daily")
    await _play_through(s, "daily")
    await s.type(s.bob, "heist record")
    await s.snap("record")
    for setting, size in (("dungeon", "short"), ("town", "medium"), ("hacking", "long"), ("dungeon", "medium")):
        await s.type(s.alice, "heist random", setting=setting, size=size, seed="2", solo=True)
        await _play_through(s, f"{setting}-{size}")


async def _play_through(s: Shoot, name: str) -> None:
    await s.snap(f"{name}-opening", back=2)
    await s.play_on(name)
    await s.snap(f"{name}-recap")

"""Random heists and the daily one."""

from scripts.screenshots.shoot import Shoot

_MOST_TAPS = 80


async def play(s: Shoot) -> None:
    await s.type(s.alice, "thief set", name="Wick", modifier=7)
    await s.type(s.gm, "heist random", setting="town", size="short", seed="4")
    await s.snap("preview", s.gm)
    await s.tap(s.gm, "Edit")
    await s.snap("editor", s.gm)
    await s.type(s.alice, "heist daily")
    await _play_through(s, "daily")
    await s.type(s.bob, "heist record")
    await s.snap("record")
    for setting in ("dungeon", "hacking"):
        await s.type(s.alice, "heist random", setting=setting, size="short", challenge="easy", seed="2", solo=True)
        await _play_through(s, setting)


async def _play_through(s: Shoot, name: str) -> None:
    """Taps the first button that plays, on the newest card; and when that has none, on the board."""
    await s.snap(f"{name}-opening", back=2)
    await s.snap(f"{name}-board")
    ended = 0
    for _ in range(_MOST_TAPS):
        if "Play again" in (offered := s.newest_buttons()):
            break
        label = next((each for each in ("Leave now", "Use key", "Auto") if each in offered), next(iter(offered)))
        if ":way:" in offered[label] or label == "Leave":
            await s.snap(f"{name}-{(ended := ended + 1)}")
        await s.tap(s.alice, "Map" if label in ("Assist", "More") else label)
    await s.snap(f"{name}-recap")

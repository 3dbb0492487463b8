"""The heists that screenshots.py plays."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scripts.screenshots import Shoot

_MOST_TAPS = 80
_TWO_LINES = "Forty winters of rain have been at it, and nobody has oiled it."
JOB = f"""name,after,difficulty,combination,map,check,force,key,loot,goal,description,inside
Garden gate,,A,twist tap turn,,,12,,,,"{_TWO_LINES}",The yard
Coal chute,,,,,Acrobatics DC 13,,,,,Steep and black.,The cellar
Key cabinet,Garden gate or Coal chute,,,oo/oo,,15,,20 gp,,"{_TWO_LINES}",A row of hooks
Silver chest,Coal chute,DC 15,,,,,,300 gp,,,
Study door,Garden gate or Coal chute,DC 20,,,,,Key cabinet,,,,
Safe,Study door,,,ooo/ooo,,,,"1,200 gp",yes,"{_TWO_LINES}",The ledger
""".encode()


async def _begin(s: "Shoot") -> None:
    await s.type(s.gm, "heist start", name="Supper at Lord Averill's", file=("job.csv", JOB))


async def heist(s: "Shoot") -> None:
    await _begin(s)
    await s.snap("preview", s.gm)
    await s.tap(s.gm, "Begin")
    await s.snap("board")
    await s.tap(s.bob, "Coal chute")
    await s.snap("check")
    form = await s.tap(s.bob, "Roll")
    s.rolls[:] = [12]
    await s.bob.submit_modal(form, {"skill": "3"})
    await s.snap("ways")
    await s.tap(s.alice, "Key cabinet")
    await s.tap(s.alice, "Auto", 2, 3, 4, 5)
    await s.snap("key-found")
    await s.tap(s.alice, "Study door")
    await s.snap("use-key")
    await s.tap(s.alice, "Use key")
    await s.tap(s.alice, "Safe")
    await s.tap(s.alice, "Map")
    await s.snap("map")
    await s.type(s.gm, "heist noise", change=6, reason="The butler comes home")
    await s.snap("alarm")
    await s.tap(s.gm, "GM")
    await s.tap(s.gm, "Open")
    await s.tap(s.bob, "Leave")
    await s.snap("leaving", s.bob)
    await s.tap(s.bob, "Leave now")
    await s.snap("recap")


async def party(s: "Shoot") -> None:
    await _begin(s)
    await s.tap(s.gm, "Begin")
    await s.tap(s.alice, "Garden gate")
    await s.tap(s.bob, "Assist")
    await s.snap("assist", s.bob)
    await s.tap(s.alice, "Tap")
    await s.snap("jammed")
    form = await s.tap(s.bob, "Force")
    s.rolls[:] = [14]
    await s.bob.submit_modal(form, {"skill": "5"})
    await s.snap("forced")
    await s.tap(s.alice, "Key cabinet")
    await s.snap("untouched")
    await s.tap(s.alice, "Rush", 12, 9)
    await s.snap("rush")
    for who, label in ((s.bob, "Lend a hand"), (s.gm, "Keep watch")):
        await s.tap(who, "Assist")
        await s.tap(who, label)
    await s.tap(s.alice, "Roll", 11, 3)
    await s.snap("helped")
    await s.tap(s.bob, "Assist")
    await s.bob.submit_modal(await s.tap(s.bob, "Ask the GM"), {"request": "I cast Knock, very quietly."})
    await s.snap("request")
    await s.type(s.gm, "heist end")
    await s.type(s.alice, "heist start", sample="tutorial", solo=True)
    await s.snap("opening", back=2)


async def generated(s: "Shoot") -> None:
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


async def _play_through(s: "Shoot", name: str) -> None:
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

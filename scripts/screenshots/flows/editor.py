"""Builds, corrects, saves and replays a routed heist: one command, and then only taps in the page itself."""

from scripts.screenshots.shoot import Shoot
from scripts.screenshots.thumb import Thumb


async def play(s: Shoot) -> None:
    thumb = Thumb(s.page, s.labels)
    s.typed += " Garden gate Cellar hatch Key cabinet Safe The counting house"
    await s.type(s.gm, "heist plan")
    await s.snap("empty", s.gm)
    await thumb.form("+ Lock", name="Garden gate", difficulty="DC 10")
    await thumb.form("+ Tumblers", name="Cellar hatch", tumblers="4", after=["A way in"])
    await thumb.form("+ Lock", name="Key cabnet", difficulty="easy", after=["Garden gate", "Cellar hatch"])
    await thumb.tap("+ Lock")
    await thumb.fill(name="Safe", difficulty="hard", goal=["The crew came for this"], loot="1,200 gp")
    await s.snap_open_form("new-lock")
    await thumb.submit()
    print(f"editor: four routed locks took {thumb.taps} taps and {thumb.letters} letters")
    await s.snap("built", s.gm)
    await thumb.choose("Change a row", "Key cabnet")
    await thumb.form("Name, loot, goal", name="Key cabinet", difficulty="tricky")
    await s.snap("refused", s.gm)
    await thumb.tap("Fix it")
    await s.snap_open_form("fix-it")
    await thumb.fill(difficulty="medium")
    await thumb.submit()
    await s.snap("row", s.gm)
    await thumb.tap("Comes after")
    await s.snap_open_form("route")
    await thumb.submit()
    await thumb.tap("Back")
    await thumb.form("Name", name="The counting house")
    await thumb.tap("Save")
    await s.snap("saved", s.gm)
    await thumb.tap("Begin")
    await s.tap(s.alice, "Garden gate")
    await s.snap("begun", s.gm)
    for label in ("Leave", "Leave now"):
        await thumb.tap(label)
    await s.snap("recap", s.gm)
    await thumb.tap("Library")
    await s.snap("library", s.gm)
    await thumb.choose("Start, export or delete one", "The counting house")
    await s.snap("entry", s.gm)
    await thumb.tap("Start")
    await s.snap("preview", s.gm)
    await thumb.tap("Begin")
    await s.snap("replayed", s.gm)

"""Tumblers: traps, and each kind of movement."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.gm, "tumbler new", name="Sea chest", map="sea-chest")
    await s.snap("manual-new")
    await s.tap(s.alice, "Roll", 1)
    await s.tap(s.alice, "Roll", 12, 3, 2)
    await s.snap("trap")
    await s.tap(s.alice, "Disarm", 9, 2, 3)
    await s.snap("damaged")
    await s.type(s.gm, "tumbler new", name="Strongbox", map="oo2o/.+./ox3o", movement="2d4", turns=30)
    await s.snap("traps-for-the-gm", s.gm, back=2)
    for label, rolls in (("Roll", (3, 2, 2, 1)), ("Disarm", (2,)), ("Disarm", (5, 3)), ("Roll", (4, 3, 2, 3))):
        await s.tap(s.bob, label, *rolls)
    await s.snap("2d4")
    await s.type(s.alice, "thief kit", standard=2, fine=1, cheap=4)
    await s.type(s.gm, "tumbler new", name="Horseshoe", map="horseshoe", movement="d4")
    await s.tap(s.alice, "Roll", 2, 1, 3)
    await s.tap(s.alice, "Roll", 2, 3, 2)
    await s.snap("d4")
    await s.type(s.gm, "gm settings", pictures=False)
    await s.snap("text-map")
    await s.tap(s.alice, "More")
    await s.snap("more")
    await s.tap(s.alice, "Log")
    await s.snap("log")

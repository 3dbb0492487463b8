"""Each way that a lock can end, and the rarer ways to start one."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.gm, "lock new", difficulty="A", combination="crack hack smack", theme="hacking", quality="spiked")
    await s.tap(s.alice, "Hack")
    await s.snap("jammed")
    for effect in ("acid", "explosive"):
        await s.type(s.gm, "tumbler new", map="o2o/oo", effect=effect)
        await s.tap(s.alice, "Roll", 11)
        await s.snap(effect)
    await s.type(s.gm, "tumbler new", tumblers="3", turns=1)
    await s.tap(s.alice, "Roll", 4)
    await s.snap("out-of-time")
    await s.type(s.alice, "lock new", solo=True)
    for label in ("More", "Give up", "Yes, give up"):
        await s.tap(s.alice, label)
    await s.snap("abandoned", back=2)
    await s.type(s.alice, "thief set", level=13)
    await s.type(s.gm, "lock new", difficulty="B/X")
    await s.tap(s.alice, "Start")
    await s.snap("d100")
    await s.type(s.gm, "lock new", difficulty="test 15", edge="advantage")
    await s.alice.submit_modal(await s.tap(s.alice, "Start", 4, 9), {"modifier": "5"})
    await s.snap("opening-test")
    await s.type(s.gm, "tumbler new", map="ooo", inside="Forty gold")
    await s.tap(s.alice, "Auto", 2, 3, 4)
    await s.snap("tumblers-open")

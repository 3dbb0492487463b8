"""What the budget allows for: a heist's noise and two lines of description, on cards with the most to say."""

from scripts.pictures import FULLEST
from scripts.screenshots.props import DESCRIPTION
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.gm, "heist start", alarm=12)
    await s.type(s.gm, "heist noise", change=6)
    await s.type(s.alice, "thief set", name="Wick", bonus=5, modifier=5)
    await s.type(s.gm, "lock new", name="Cellar door", difficulty="test 15", edge="advantage", quality="spiked",
                 make="iron", combination="tap turn twist", description=DESCRIPTION)  # fmt: skip
    await s.tap(s.alice, "Start", 4, 9)
    await s.snap("tested")
    await s.tap(s.alice, "Tap")
    await s.tap(s.alice, "Twist")
    await s.snap("spiked")
    await s.type(s.gm, "tumbler new", name="Strongbox", map=FULLEST, movement="2d4", turns=40, description=DESCRIPTION)
    await s.snap("new")
    await s.tap(s.alice, "Roll", 1, 2, 3)
    await s.snap("two-ways")
    await s.tap(s.alice, "Auto", 2)
    await s.snap("auto")
    await s.type(s.gm, "gm settings", pictures=False)
    await s.snap("text-map")
    await s.type(s.gm, "gm settings", pictures=True)
    await s.type(s.alice, "thief kit", standard=0)
    await s.snap("no-picks", back=2)
    await s.tap(s.gm, "GM")
    await s.tap(s.gm, "Open")
    await s.snap("opened", s.bob)

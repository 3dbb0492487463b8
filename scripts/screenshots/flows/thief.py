"""A thief's sheet, boosts and own rolls."""

from scripts.screenshots.props import DESCRIPTION
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.gm, "heist start", alarm=12)
    await s.type(s.gm, "heist noise", change=6)
    await s.type(s.bob, "thief set", name="Wick", modifier=9)
    await s.type(s.gm, "lock new", name="Cellar door", difficulty="DC 15", description=DESCRIPTION)
    await s.snap("unstarted")
    await s.snap_form("boost-form", "Boost")
    await s.alice.submit_modal(await s.tap(s.alice, "Start"), {"modifier": "1"})
    await s.snap("better-thief")
    await s.tap(s.alice, "Start anyway")
    await s.snap("started-anyway")
    await s.type(s.gm, "lock new", name="Vault", difficulty="very hard", description=DESCRIPTION)
    await s.alice.submit_modal(await s.tap(s.alice, "Boost", 2), {"boost": "1d4"})
    await s.snap("turned-away", back=2)
    await s.type(s.alice, "thief set", reliable=True, modifier=6)
    await s.snap("sheet")
    await s.snap_form("skills", "Skills")
    await s.type(s.gm, "lock new", name="Gate", difficulty="test 20", make="iron", description=DESCRIPTION)
    await s.alice.submit_modal(await s.tap(s.alice, "Boost", 3, 4, 7), {"boost": "1d4", "edge": ["Advantage"]})
    await s.snap("boosted")
    await s.tap(s.alice, "More")
    await s.tap(s.alice, "Log")
    await s.snap("log")
    await s.type(s.gm, "lock new", name="Strongroom", difficulty="own roll", description=DESCRIPTION)
    await s.snap("own-roll-secrets", s.gm, back=2)
    await s.snap("own-roll")
    await s.tap(s.alice, "Start")
    await s.snap("how-it-went")
    await s.tap(s.alice, "Partial success")
    await s.snap("claimed", back=2)
    await s.type(s.alice, "lock odds", difficulty="own roll")
    await s.snap("own-roll-odds")

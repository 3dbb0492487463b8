"""House rules, and editing, relocking and holding back a lock."""

from scripts.screenshots.props import DESCRIPTION
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.alice, "gm settings", difficulty="medium", exact=True, force="18", theme="pry, file, shim")
    await s.snap("house-rules")
    await s.type(s.alice, "heist start")
    await s.type(s.alice, "lock new", name="Celar door", difficulty="E", inside="Stairs")
    await s.snap("own-words")
    await s.tap(s.alice, "GM")
    await s.snap("panel")
    await s.tap(s.alice, "Edit")
    await s.snap("edit")
    await s.snap_form("rules", "How hard it is")
    typed = {"name": "Cellar door", "description": "x" * 501}
    s.typed += " Cellar door"
    await s.alice.submit_modal(await s.tap(s.alice, "Descriptions"), typed)
    await s.snap("refused")
    await s.snap_form("again", "Try again")
    await s.alice.submit_modal(await s.tap(s.alice, "Try again"), typed | {"description": DESCRIPTION})
    await s.tap(s.alice, "Relock")
    await s.tap(s.alice, "Yes, relock")
    await s.snap("old-card", s.bob, back=2)
    await s.snap("relocked", s.bob)
    await s.type(s.alice, "tumbler new", name="Strongbox", map="strongbox", inside="Letters", wait=True)
    await s.snap("waiting")
    await s.tap(s.alice, "Post now")
    await s.type(s.bob, "lock list")
    await s.snap("list", s.bob)

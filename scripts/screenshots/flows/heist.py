"""A routed heist, from its preview to its recap."""

from scripts.screenshots.props import preview_job
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await preview_job(s)
    await s.snap("preview", s.gm, shows="Begin")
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

"""A heist with friends who help, and the tutorial's opening."""

from scripts.screenshots.props import preview_job
from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await preview_job(s)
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
    request = "I cast Knock, very quietly."
    s.typed += f" {request}"
    await s.bob.submit_modal(await s.tap(s.bob, "Ask the GM"), {"request": request})
    await s.snap("request")
    await s.type(s.gm, "heist end")
    await s.type(s.alice, "heist start", sample="tutorial", solo=True)
    await s.snap("opening", back=2)

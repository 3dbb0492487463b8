"""A combination lock, from its secrets to its opening."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    await s.type(s.gm, "lock new", name="Cellar door", difficulty="medium", combination="tap turn twist", make="iron",
                 description="Low, damp and studded with nails.", inside="Stairs, and a smell of apples")  # fmt: skip
    await s.snap("secrets", s.gm, back=2)
    await s.snap("unstarted")
    await s.snap_form("form", "Start")
    await s.alice.submit_modal(await s.tap(s.alice, "Start"), {"modifier": "+9"})
    await s.snap("started")
    await s.tap(s.alice, "Tap")
    await s.tap(s.alice, "Twist")
    await s.snap("stiff")
    await s.tap(s.alice, "Turn")
    await s.tap(s.alice, "Twist")
    await s.snap("open")
    await s.tap(s.alice, "More")
    await s.snap("more")
    await s.tap(s.alice, "Thief")
    await s.snap_form("sheet", "Sheet")
    await s.snap_form("picks", "Picks")

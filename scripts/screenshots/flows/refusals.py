"""What the bot says when it says no."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    commands: tuple[tuple[str, dict[str, object]], ...] = (
        ("lock try", {"action": "tap"}),
        ("lock new", {"difficulty": "15"}),
        ("lock new", {"difficulty": "tricky"}),
        ("lock new", {"combination": "tap tap turn"}),
        ("lock new", {"edge": "advantage"}),
        ("tumbler new", {"map": "oo/.q"}),
        ("heist start", {"file": ("job.csv", b"name,difficulty,tumblers\nGate,15,\nBox,E,4\n")}),
    )
    for number, (command, options) in enumerate(commands, 1):
        await s.type(s.alice, command, **options)
        await s.snap(f"typed-{number}")
    await s.type(s.gm, "tumbler new", tumblers="4")
    await s.tap(s.bob, "Roll", 3)
    for name, label in (("held", "Roll"), ("not-the-gm", "GM")):
        await s.tap(s.alice, label)
        await s.snap(name)
    await s.tap(s.alice, "Take over")
    await s.snap("took-over", back=2)
    await s.type(s.gm, "tumbler new", tumblers="13")
    await s.tap(s.alice, "Roll")
    await s.snap("beyond")
    await s.tap(s.alice, "Give up")
    await s.snap("give-up")
    await s.type(s.gm, "lock new", difficulty="very hard")
    await s.alice.submit_modal(await s.tap(s.alice, "Start"), {"modifier": "2"})
    await s.snap("impossible")

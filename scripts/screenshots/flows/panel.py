"""The GM's panel, the odds and the settings."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    s.typed += " Telecanter"  # A version that is named after a person.
    await s.type(s.gm, "lock new", name="Vault", combination="twist tap turn", inside="The crown")
    await s.tap(s.alice, "Turn")
    await s.tap(s.gm, "GM")
    await s.snap("panel", s.gm)
    await s.tap(s.gm, "Undo")
    await s.snap("undone")
    await s.type(s.alice, "lock odds")
    await s.snap("ladder")
    await s.type(s.alice, "lock odds", difficulty="hard", modifier=6)
    await s.snap("odds")
    await s.type(s.alice, "tumbler odds", map="strongbox", movement="2d4")
    await s.snap("tumbler-odds")
    await s.tap(s.bob, "More")
    await s.tap(s.bob, "Thief")
    await s.snap("no-sheet", s.bob)
    await s.type(s.alice, "privacy delete")
    await s.snap("privacy")
    await s.type(s.gm, "gm settings")
    await s.snap("settings", s.gm)

"""A GM's own job: guards, a trap, a riddle, five clues and a getaway."""

from scripts.screenshots.props import DESCRIPTION
from scripts.screenshots.shoot import Shoot

JOB = f"""cased: yes
name,after,when,check,difficulty,answer,clues,risk,mishap,goal,description
Doorman,,,Deception or Persuasion DC 14,,,,blocks,He isn't having it.,,
Back door,,,,100%,,,,,,
Loose stair,Doorman or Back door,at once,Acrobatics DC 12,,,,1d6 damage + 1 noise,The tread gives way.,,
Brass head,Loose stair,,,,echo / your own voice,,,,,I answer but I never ask.
Trellis,Loose stair,,Climb 75%,,,,,,,
Vault,Loose stair,,,A,,Back door and Loose stair and Brass head and Trellis,,,yes,"{DESCRIPTION}"
The watch,,leaving,group Stealth DC 13,,,,caught,Lanterns on every side.,,
""".encode()


async def play(s: Shoot) -> None:
    await s.type(s.gm, "heist start", name="The Brass Head", file=("job.csv", JOB))
    await s.snap("preview", s.gm, shows="Begin")
    await s.tap(s.gm, "Begin")
    await s.snap("board")
    await s.tap(s.alice, "Doorman")
    await s.snap("doorman")
    await _roll(s, "Roll", 2)
    await s.snap("blocked")
    await s.tap(s.alice, "Back door")
    await s.tap(s.alice, "Start")
    await s.snap("stair")
    await _roll(s, "Roll", 18)
    await s.snap("clue")
    await s.tap(s.bob, "Brass head")
    for name, answer in (("wrong-answer", "a parrot"), ("answered", "An echo!")):
        s.typed += f" {answer}"
        await s.bob.submit_modal(await s.tap(s.bob, "Answer"), {"answer": answer})
        await s.snap(name)
    await s.tap(s.alice, "Trellis")
    await s.tap(s.alice, "Roll", 10)
    await s.tap(s.alice, "Vault")
    await s.snap("vault")
    await s.tap(s.bob, "More")
    await s.snap("more", s.bob)
    await s.tap(s.bob, "Work it out")
    await s.snap("worked-out", s.bob)
    await s.tap(s.alice, "Map")
    await s.snap("map")
    await s.tap(s.gm, "GM")
    await s.tap(s.gm, "Open")
    await s.tap(s.alice, "Leave")
    await s.tap(s.alice, "Leave now")
    await s.snap("getaway")
    await _roll(s, "Roll", 3)
    await s.snap("one-rolled")
    await s.tap(s.alice, "Go on", 2)
    await s.snap("caught", back=2)
    await s.snap("recap")


async def _roll(s: Shoot, label: str, roll: int) -> None:
    form = await s.tap(s.alice, label)
    s.rolls[:] = [roll]
    await s.alice.submit_modal(form, {"skill": "3"})

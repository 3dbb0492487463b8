"""Plays every flow at the practice table and photographs it at phone width.

It fails if a lock's card is ever too tall, or wraps a row of buttons or a text map.

python -m scripts.screenshots [FOLDER [FLOW]...]
"""

import argparse
import asyncio
import io
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import simcord
from PIL import Image
from playwright.async_api import Page

from bot.content import load_rulebook
from bot.host.chance import seeded_dice
from bot.practice.table import Table, empty_table
from scripts.browser import WIDTH, phone
from scripts.heist_flows import generated, heist, party
from scripts.pictures import FULLEST
from scripts.thumb import Thumb

MOST_HEIGHT = 560
"""Of a lock's card with its author's line: a phone shows about 624 px of chat."""
_AUTHORS_LINE = 62
"""With a command's line above it. It is counted for every card, though a run of messages shows it only once."""
_SHEET_COLUMNS = 4
_DESCRIPTION = "Low, damp and studded with nails as long as your thumb."
"""Two lines on a phone."""
_PICTURES_LOADED = "() => [...document.querySelectorAll('article img')].every(each => each.naturalWidth)"
# For each lock's card: its title, its height, how many rows its buttons take, and whether any text is cut off.
_MEASURE = """() => [...document.querySelectorAll('article')].flatMap(card => {
    const buttons = [...card.querySelectorAll('.component-container button')].filter(each => !each.querySelector('img'))
    if (!buttons.some(each => each.innerText == 'GM')) return []
    // A row of ways may wrap, since its labels are names that people typed. Its height still counts.
    const hasWays = /[➜⭐] .*: /.test(card.innerText)
    const rows = hasWays ? 2 : new Set(buttons.map(each => each.getBoundingClientRect().top)).size
    const cut = [...card.querySelectorAll('pre, code')].some(each => each.scrollWidth > each.clientWidth + 1)
    const box = card.querySelector('.component-container').getBoundingClientRect()
    return [[card.querySelector('h3').innerText, box.height, rows, cut]]
})"""


class Shoot:
    """One flow, in a table of its own."""

    def __init__(self, table: Table, page: Page, preview: Any, rolls: list[int]) -> None:
        self.table, self.page, self.preview, self.rolls = table, page, preview, rolls
        self.gm, self.alice, self.bob = table.gm, table.alice, table.bob
        self.shots: dict[str, Image.Image] = {}
        self.tallest = 0.0
        self.faults: list[str] = []

    async def type(self, who: simcord.MemberActor, command: str, **options: object) -> Any:
        return await who.slash(self.table.channel, command, **options)

    async def tap(self, who: simcord.MemberActor, label: str, *rolls: int) -> Any:
        """Taps the lowest button whose label starts so, with these dice next."""
        self.rolls[:] = rolls
        for message in reversed(self.table.channel.history(viewer=who)):
            for button in _buttons(message.components):
                if button.label.startswith(label):
                    return await who.click(message, custom_id=button.custom_id)
        raise LookupError(f"no button {label}")

    def newest_buttons(self) -> dict[str, str]:
        """The ids of those that Alice can tap, by label, on the lowest message that has any."""
        found = (_buttons(message.components) for message in reversed(self.table.channel.history(viewer=self.alice)))
        return {button.label: button.custom_id for button in next(filter(None, found)) if not button.disabled}

    async def snap(self, name: str, who: simcord.MemberActor | None = None, back: int = 1) -> None:
        """The message that is `back` from the foot of the channel."""
        who = who or self.alice
        await self._sit_as(who)
        message = self.table.channel.history(viewer=who)[-back]
        picture = await self._steady_picture(message.id)
        self.shots[name] = Image.open(io.BytesIO(picture))
        for title, box, rows, cut_off in await self.page.evaluate(_MEASURE):
            height = box + _AUTHORS_LINE
            self.tallest = max(self.tallest, height)
            if height > MOST_HEIGHT or rows > 2 or cut_off:
                self.faults.append(f"{name}: {title} is {height:.0f} px high, with {rows} rows{', cut off' * cut_off}")

    async def snap_form(self, name: str, label: str) -> None:
        """The form that Alice gets from the lowest button with that label."""
        await self._sit_as(self.alice)
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.snap_open_form(name)

    async def snap_open_form(self, name: str) -> None:
        dialog = self.page.locator("#modal-root").get_by_role("dialog")
        self.shots[name] = Image.open(io.BytesIO(await dialog.screenshot()))

    async def _steady_picture(self, message: int) -> bytes:
        """The page draws a message again as its pictures arrive, so it is photographed until it stays the same."""
        before = None
        while True:
            await self.page.wait_for_function(_PICTURES_LOADED)
            picture = await self.page.locator(f'article[data-message-id="{message}"]').screenshot()
            if picture == before:
                return picture
            before = picture

    async def _sit_as(self, who: simcord.MemberActor) -> None:
        await self.preview.refresh()
        await self.page.goto("about:blank")
        await self.page.goto(self.preview.url)
        await self.page.locator("#viewer-picker").select_option(label=who.name)
        await self.page.wait_for_timeout(500)


def _buttons(components: Any) -> list[Any]:
    found = []
    for each in components:
        found += [each] if hasattr(each, "label") else _buttons(getattr(each, "children", ()))
    return found


async def first_lock(s: Shoot) -> None:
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


async def endings(s: Shoot) -> None:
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
    for label in ("More", "Give up", "Yes"):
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


async def movement(s: Shoot) -> None:
    await s.type(s.gm, "tumbler new", name="Sea chest", map="sea-chest")
    await s.snap("manual-new")
    await s.tap(s.alice, "Roll", 1)
    await s.tap(s.alice, "Roll", 12, 3, 2)
    await s.snap("trap")
    await s.tap(s.alice, "Disarm", 9, 2, 3)
    await s.snap("damaged")
    await s.type(s.gm, "tumbler new", name="Strongbox", map="oo2o/.+./ox3o", movement="2d4", turns=30)
    await s.snap("traps-for-the-gm", s.gm, back=2)
    for label, rolls in (("Roll", (3, 2, 2, 1)), ("Disarm", (2,)), ("Disarm", (5, 3)), ("Roll", (4, 3, 2, 3))):
        await s.tap(s.bob, label, *rolls)
    await s.snap("2d4")
    await s.type(s.alice, "thief kit", standard=2, fine=1, cheap=4)
    await s.type(s.gm, "tumbler new", name="Horseshoe", map="horseshoe", movement="d4")
    await s.tap(s.alice, "Roll", 2, 1, 3)
    await s.tap(s.alice, "Roll", 2, 3, 2)
    await s.snap("d4")
    await s.type(s.gm, "gm settings", pictures=False)
    await s.snap("text-map")
    await s.tap(s.alice, "More")
    await s.snap("more")
    await s.tap(s.alice, "Log")
    await s.snap("log")


async def fullest(s: Shoot) -> None:
    """What the budget allows for: a heist's noise and two lines of description, on cards with the most to say."""
    await s.type(s.gm, "heist start", alarm=12)
    await s.type(s.gm, "heist noise", change=6)
    await s.type(s.alice, "thief set", name="Wick", bonus=5, modifier=5)
    await s.type(s.gm, "lock new", name="Cellar door", difficulty="test 15", edge="advantage", quality="spiked",
                 make="iron", combination="tap turn twist", description=_DESCRIPTION)  # fmt: skip
    await s.tap(s.alice, "Start", 4, 9)
    await s.snap("tested")
    await s.tap(s.alice, "Tap")
    await s.tap(s.alice, "Twist")
    await s.snap("spiked")
    await s.type(s.gm, "tumbler new", name="Strongbox", map=FULLEST, movement="2d4", turns=40, description=_DESCRIPTION)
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


async def thief(s: Shoot) -> None:
    await s.type(s.gm, "heist start", alarm=12)
    await s.type(s.gm, "heist noise", change=6)
    await s.type(s.bob, "thief set", name="Wick", modifier=9)
    await s.type(s.gm, "lock new", name="Cellar door", difficulty="DC 15", description=_DESCRIPTION)
    await s.snap("unstarted")
    await s.snap_form("boost-form", "Boost")
    await s.alice.submit_modal(await s.tap(s.alice, "Start"), {"modifier": "1"})
    await s.snap("better-thief")
    await s.tap(s.alice, "Start anyway")
    await s.snap("started-anyway")
    await s.type(s.gm, "lock new", name="Vault", difficulty="very hard", description=_DESCRIPTION)
    await s.alice.submit_modal(await s.tap(s.alice, "Boost", 2), {"boost": "1d4"})
    await s.snap("turned-away", back=2)
    await s.type(s.alice, "thief set", reliable=True, modifier=6)
    await s.snap("sheet")
    await s.snap_form("skills", "Skills")
    await s.type(s.gm, "lock new", name="Gate", difficulty="test 20", make="iron", description=_DESCRIPTION)
    await s.alice.submit_modal(await s.tap(s.alice, "Boost", 3, 4, 7), {"boost": "1d4", "edge": ["Advantage"]})
    await s.snap("boosted")
    await s.tap(s.alice, "More")
    await s.tap(s.alice, "Log")
    await s.snap("log")
    await s.type(s.gm, "lock new", name="Strongroom", difficulty="own roll", description=_DESCRIPTION)
    await s.snap("own-roll-secrets", s.gm, back=2)
    await s.snap("own-roll")
    await s.tap(s.alice, "Start")
    await s.snap("how-it-went")
    await s.tap(s.alice, "Partial")
    await s.snap("claimed", back=2)
    await s.type(s.alice, "lock odds", difficulty="own roll")
    await s.snap("own-roll-odds")


async def editor(s: Shoot) -> None:
    """Builds, corrects, saves and replays a routed heist: one command, and then only taps in the page itself."""
    thumb = Thumb(s.page)
    await s.type(s.gm, "heist plan")
    await s.snap("empty", s.gm)
    await thumb.form("+ Lock", name="Garden gate", difficulty="DC 10")
    await thumb.form("+ Tumblers", name="Cellar hatch", tumblers="4", after=["A way in"])
    await thumb.form("+ Lock", name="Key cabnet", difficulty="easy", after=["Garden gate", "Cellar hatch"])
    await thumb.tap("+ Lock")
    await thumb.fill(name="Safe", difficulty="hard", key=["Key cabnet"], loot="1,200 gp")
    await s.snap_open_form("new-lock")
    await thumb.submit()
    print(f"editor: four routed locks took {thumb.taps} taps and {thumb.letters} letters")
    await s.snap("built", s.gm)
    await thumb.choose("Change a row", "Key cabnet")
    await thumb.form("Basics", name="Key cabinet", difficulty="tricky")
    await s.snap("refused", s.gm)
    await thumb.tap("Fix it")
    await s.snap_open_form("fix-it")
    await thumb.fill(difficulty="medium")
    await thumb.submit()
    await s.snap("row", s.gm)
    await thumb.tap("Route")
    await s.snap_open_form("route")
    await thumb.submit()
    await thumb.tap("Back")
    await thumb.form("Name", name="The counting house")
    await thumb.tap("Save")
    await s.snap("saved", s.gm)
    await thumb.tap("Begin")
    await s.tap(s.alice, "Garden gate")
    await s.snap("begun", s.gm)
    for label in ("Leave", "Leave now"):
        await thumb.tap(label)
    await s.snap("recap", s.gm)
    await thumb.tap("Library")
    await s.snap("library", s.gm)
    await thumb.choose("Start, export or delete", "The counting house")
    await s.snap("entry", s.gm)
    await thumb.tap("Start")
    await s.snap("preview", s.gm)
    await thumb.tap("Begin")
    await s.snap("replayed", s.gm)


async def panel(s: Shoot) -> None:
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


async def workshop(s: Shoot) -> None:
    await s.type(s.alice, "gm settings", difficulty="medium", exact=True, force="18", theme="pry, file, shim")
    await s.snap("house-rules")
    await s.type(s.alice, "heist start")
    await s.type(s.alice, "lock new", name="Celar door", difficulty="E", inside="Stairs")
    await s.snap("own-words")
    await s.tap(s.alice, "GM")
    await s.snap("panel")
    await s.tap(s.alice, "Edit")
    await s.snap("edit")
    await s.snap_form("rules", "Rules")
    typed = {"name": "Cellar door", "description": "x" * 501}
    await s.alice.submit_modal(await s.tap(s.alice, "Words"), typed)
    await s.snap("refused")
    await s.snap_form("again", "Try again")
    await s.alice.submit_modal(await s.tap(s.alice, "Try again"), typed | {"description": _DESCRIPTION})
    await s.tap(s.alice, "Relock")
    await s.snap("old-card", s.bob, back=2)
    await s.snap("relocked", s.bob)
    await s.type(s.alice, "tumbler new", name="Strongbox", map="strongbox", inside="Letters", wait=True)
    await s.snap("waiting")
    await s.tap(s.alice, "Post now")
    await s.type(s.bob, "lock list")
    await s.snap("list", s.bob)


async def refusals(s: Shoot) -> None:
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


async def help_(s: Shoot) -> None:
    for topic in ("play", "gm", "combination", "tumbler", "heist", "privacy"):
        await s.type(s.alice, "help", topic=topic)
        await s.snap(topic)


FLOWS: dict[str, Callable[[Shoot], Awaitable[None]]] = {
    flow.__name__.strip("_"): flow
    for flow in (
        first_lock,
        endings,
        movement,
        fullest,
        heist,
        editor,
        party,
        generated,
        thief,
        panel,
        workshop,
        refusals,
        help_,
    )
}


async def photograph(name: str, page: Page) -> Shoot:
    rolls: list[int] = []
    seeded = seeded_dice(7)
    async with empty_table(load_rulebook(), lambda sides: rolls.pop(0) if rolls else seeded(sides)) as table:
        viewers = [table.alice, table.bob, table.gm]
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
            shoot = Shoot(table, page, preview, rolls)
            await FLOWS[name](shoot)
            return shoot


def save(folder: Path, flow: str, shots: dict[str, Image.Image]) -> None:
    """Each shot, and one sheet of them all."""
    folder.mkdir(parents=True, exist_ok=True)
    heights, places = [0] * _SHEET_COLUMNS, []
    for name, shot in shots.items():
        shot.save(folder / f"{flow}-{name}.png")
        print(f"{flow}-{name}: {shot.height} px high")
        column = heights.index(min(heights))
        places.append((column * WIDTH, heights[column]))
        heights[column] += shot.height + 8
    sheet = Image.new("RGB", (_SHEET_COLUMNS * WIDTH, max(heights)), "black")
    for shot, place in zip(shots.values(), places, strict=True):
        sheet.paste(shot, place)
    sheet.save(folder / f"{flow}.png")


async def main(folder: str, *flows: str) -> None:
    faults = []
    async with phone(height=1400) as page:  # Taller than a phone, so that a card that outgrows one is seen whole.
        for flow in flows or FLOWS:
            shoot = await photograph(flow, page)
            save(Path(folder), flow, shoot.shots)
            if shoot.tallest:
                print(f"{flow}: its tallest lock's card is {shoot.tallest:.0f} px, of {MOST_HEIGHT} allowed")
            faults += [f"{flow}-{fault}" for fault in shoot.faults]
    if faults:
        sys.exit("\n".join(["Over the budget:", *faults]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="screenshots")
    parser.add_argument("flows", nargs="*", help=f"of {', '.join(FLOWS)}; all of them if none is named")
    asked = parser.parse_args()
    asyncio.run(main(asked.folder, *asked.flows))

"""Plays every flow at the practice table and photographs it at phone width.

It fails if a card is over the budget: too tall, or wrapping a row of buttons or a text map.
"""

import argparse
import asyncio
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from PIL import Image
from playwright.async_api import Page

from bot.content import load_rulebook
from bot.host.chance import seeded_dice
from bot.practice.table import empty_table
from bot.words import ENGLISH
from bot.words.catalogues import language_of
from scripts.browser import WIDTH, phone
from scripts.messages import shipped
from scripts.screenshots import flows
from scripts.screenshots.labels import Labels
from scripts.screenshots.shoot import Shoot
from tests.pseudo import pseudo_catalogue, unbracketed

FLOWS = [module.name for module in pkgutil.iter_modules(flows.__path__)]
_SHEET_COLUMNS = 4


async def photograph(name: str, page: Page, code: str = "en") -> Shoot:
    catalogue = pseudo_catalogue() if code == "pseudo" else None if code == "en" else shipped(code)
    language = language_of(code, catalogue) if catalogue else ENGLISH
    rolls: list[int] = []
    seeded = seeded_dice(7)
    async with empty_table(load_rulebook(), lambda sides: rolls.pop(0) if rolls else seeded(sides), language) as table:
        viewers = [table.alice, table.bob, table.gm]
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
            shoot = Shoot(table, page, preview, rolls, Labels(catalogue))
            await import_module(f"{flows.__name__}.{name}").play(shoot)
            if code == "pseudo":
                shown = (each.components for each in table.env.backend.messages[table.channel.id].values())
                shoot.faults += [
                    f"English: {words}"
                    for words in sorted({word for each in shown for word in unbracketed(each, shoot.typed)})
                ]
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


async def main(folder: str, code: str, *names: str) -> None:
    faults = []
    async with phone(height=1400) as page:  # Taller than a phone, so that a card that outgrows one is seen whole.
        for flow in names or FLOWS:
            shoot = await photograph(flow, page, code)
            save(Path(folder), flow, shoot.shots)
            if shoot.tallest:
                print(
                    f"{flow}: its tallest card on the budget is {shoot.tallest:.0f} px, of {shoot.most_height} allowed"
                )
            faults += [f"{flow}-{fault}" for fault in shoot.faults]
    if faults:
        sys.exit("\n".join(["Over the budget:", *faults]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", default="screenshots")
    parser.add_argument("flows", nargs="*", help=f"of {', '.join(FLOWS)}; all of them if none is named")
    parser.add_argument("--language", default="en", help="a catalogue's code; or pseudo, to find untranslated words")
    asked = parser.parse_args()
    asyncio.run(main(asked.folder, asked.language, *asked.flows))

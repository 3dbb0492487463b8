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
from scripts.browser import WIDTH, phone
from scripts.screenshots import flows
from scripts.screenshots.budget import MOST_HEIGHT
from scripts.screenshots.shoot import Shoot

FLOWS = [module.name for module in pkgutil.iter_modules(flows.__path__)]
_SHEET_COLUMNS = 4


async def photograph(name: str, page: Page) -> Shoot:
    rolls: list[int] = []
    seeded = seeded_dice(7)
    async with empty_table(load_rulebook(), lambda sides: rolls.pop(0) if rolls else seeded(sides)) as table:
        viewers = [table.alice, table.bob, table.gm]
        async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
            shoot = Shoot(table, page, preview, rolls)
            await import_module(f"{flows.__name__}.{name}").play(shoot)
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


async def main(folder: str, *names: str) -> None:
    faults = []
    async with phone(height=1400) as page:  # Taller than a phone, so that a card that outgrows one is seen whole.
        for flow in names or FLOWS:
            shoot = await photograph(flow, page)
            save(Path(folder), flow, shoot.shots)
            if shoot.tallest:
                print(f"{flow}: its tallest card on the budget is {shoot.tallest:.0f} px, of {MOST_HEIGHT} allowed")
            faults += [f"{flow}-{fault}" for fault in shoot.faults]
    if faults:
        sys.exit("\n".join(["Over the budget:", *faults]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", default="screenshots")
    parser.add_argument("flows", nargs="*", help=f"of {', '.join(FLOWS)}; all of them if none is named")
    asked = parser.parse_args()
    asyncio.run(main(asked.folder, *asked.flows))

"""python -m benchmarks.languages: what the translations cost, in a tap's time and in memory."""

import asyncio
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing import get_context
from pathlib import Path

from benchmarks.processes import megabytes, start
from benchmarks.tables import Tables
from benchmarks.taps import TAPS_A_ROUND, compared_by_round
from bot.content import load_languages, load_rulebook

CODES, ROUNDS = ("en", "pt-BR", "es", "fr", "de"), 7


def _to_load() -> float:
    load_rulebook()
    before = megabytes(os.getpid())
    load_languages()
    return megabytes(os.getpid()) - before


async def measure(root: Path) -> None:
    async with AsyncExitStack() as stack:
        bot = await start(stack, root)
        tables = {
            code: Tables(bot.discord, range(1_000 + 20 * at, 1_020 + 20 * at), "lock new", difficulty="K")
            for at, code in enumerate(CODES)
        }
        for each in tables.values():
            await each.sit_down()
            await each.taps(ROUNDS * TAPS_A_ROUND)
        in_english = megabytes(bot.process.pid)
        times: dict[str, list[float]] = {code: [] for code in CODES}
        for code, each in tables.items():
            for place in each.places:
                await bot.discord.command(place.channel, "table", place, language=code)
        for _ in range(ROUNDS):
            for code, each in tables.items():
                times[code] += await each.taps(TAPS_A_ROUND)
        for code in CODES[1:]:
            print(f"| a tap in {code}, against English | {compared_by_round(times[code], times['en'])} |")
        print(f"| memory to play in all five, against English | {megabytes(bot.process.pid) - in_english:.1f} MB |")


def run() -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        print(f"| memory to load the catalogues | {fresh.submit(_to_load).result():.1f} MB |")
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as scratch:
        asyncio.run(measure(Path(scratch)))


if __name__ == "__main__":
    run()

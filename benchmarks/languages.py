"""python -m benchmarks.languages: what the translations cost, in a tap's time and in memory."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks.processes import megabytes, start
from benchmarks.tables import Tables
from benchmarks.taps import TAPS_A_ROUND, compared_by_round

CODES, ROUNDS = ("en", "pt-BR", "es", "fr", "de"), 10


async def _seated(discord: Any) -> dict[str, Tables]:
    tables = {
        code: Tables(discord, range(1_000 + 20 * at, 1_020 + 20 * at), "lock new", difficulty="K")
        for at, code in enumerate(CODES)
    }
    for each in tables.values():
        await each.sit_down()
    return tables


async def _times(tables: dict[str, Tables]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {code: [] for code in CODES}
    for _ in range(ROUNDS):
        for code, each in tables.items():
            times[code] += await each.taps(TAPS_A_ROUND)
    return times


async def measure(root: Path) -> None:
    async with AsyncExitStack() as stack:
        plain = await start(stack, root / "plain", "benchmarks.english_only")
        await _times(await _seated(plain.discord))
        bot = await start(stack, root / "bot")
        tables = await _seated(bot.discord)
        for code, each in tables.items():
            for place in each.places:
                await bot.discord.command(place.channel, "table", place, language=code)
        times = await _times(tables)
        for code in CODES[1:]:
            print(f"| a tap in {code}, against English | {compared_by_round(times[code], times['en'])} |")
        five, one = megabytes(bot.process.pid), megabytes(plain.process.pid)
        print(f"| memory in all five, against no catalogues | {five - one:.1f} MB more: {five:.1f} against {one:.1f} |")


def run() -> None:
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as scratch:
        for folder in ("plain", "bot"):
            (Path(scratch) / folder).mkdir()
        asyncio.run(measure(Path(scratch)))


if __name__ == "__main__":
    run()

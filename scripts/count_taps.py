"""Plays the tutorial and random solo heists at the practice table, and counts the taps that offer no choice.

python -m scripts.count_taps [--runs N]
"""

import argparse
import asyncio
from statistics import median

from bot.content import load_rulebook
from bot.host.chance import seeded_dice
from bot.practice.table import empty_table
from scripts.player import Player, Tap


async def play(seed: int, command: str, /, **options: str) -> list[Tap]:
    async with empty_table(load_rulebook(), seeded_dice(seed)) as table:
        await table.alice.slash(table.channel, command, solo=True, **options)
        return await Player(table.alice, table.channel, table.bot.services).finish()


async def main(runs: int) -> None:
    tutorials = [await play(seed, "heist start", sample="tutorial") for seed in range(runs)]
    print(f"The tutorial takes {median(map(len, tutorials)):.0f} taps at the median.")
    heists = [await play(seed, "heist random", seed=str(seed)) for seed in range(1, runs + 1)]
    taps = [tap for run in heists for tap in run]
    guesses = [tap for tap in taps if ":guess:" in str(tap.id)]
    forced, empty = (sum(tap.is_empty for tap in each) for each in (guesses, taps))
    print(
        f"A random heist takes {len(taps) / runs:.0f} taps. {len(guesses) / len(taps):.0%} are guesses, and "
        f"{(empty - forced) / len(taps):.0%} are Auto or another tap with no alternative. "
        f"With the guesses where only one action is left, that is {empty / len(taps):.0%}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=30)
    asyncio.run(main(parser.parse_args().runs))

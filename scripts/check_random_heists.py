"""Generates heists, reads each back from its file, and simulates it afresh to see that it is what was asked for.

python -m scripts.check_random_heists [--seeds N] [SIZE ...]
"""

import argparse
import time
from collections.abc import Sequence
from statistics import median
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.content import load_rulebook
from bot.files.heist_file import read_heist, write_plan
from bot.host.chance import seeded_dice
from bot.host.simulations import random_heist
from bot.rules.heist.crews.odds import HeistQuestion, heist_odds
from bot.rules.heist.generator.layout import Size
from bot.rules.heist.generator.tuning import BANDS, MOST_ANTICLIMAX, Order
from bot.rules.rulebook import Rulebook

SENSIBLE_GAMES, CARELESS_GAMES = 600, 200
CARELESS_GAP = 0.2


class Checked(Struct):
    order: Order
    seconds: float
    chance: float
    anticlimax: float
    gap: float | None


def check(order: Order, book: Rulebook) -> Checked:
    began = time.process_time()
    made = random_heist(order, book)
    seconds = time.process_time() - began
    read = read_heist(write_plan(made.rows), book, solo=True)
    assert read.routed and not read.warnings, order
    question, dice = HeistQuestion(read.rows, True, made.rule), seeded_dice(order.seed + 10**9)
    odds, gap = heist_odds(question, book, dice, SENSIBLE_GAMES), None
    if order.challenge == "fair":
        gap = odds.chance - heist_odds(replace(question, crew="careless"), book, dice, CARELESS_GAMES).chance
    return Checked(order, seconds, odds.chance, odds.anticlimax, gap)


def faults(each: Checked) -> tuple[bool, bool, bool]:
    low, high = BANDS[each.order.challenge]
    narrow = each.gap is not None and each.gap < CARELESS_GAP
    return not low <= each.chance <= high, each.anticlimax > MOST_ANTICLIMAX, narrow


def main(sizes: Sequence[Size], seeds: int) -> None:
    book = load_rulebook()
    settings, challenges = list(book.settings), list(BANDS)
    for size in sizes:
        orders = (
            Order(settings[seed // 3 % len(settings)], size, challenges[seed % 3], seed) for seed in range(1, seeds + 1)
        )
        checked = [check(order, book) for order in orders]
        missed, abrupt, narrow = map(sum, zip(*map(faults, checked), strict=True))
        gaps, seconds = [each.gap for each in checked if each.gap is not None], [each.seconds for each in checked]
        print(
            f"{size}: {seeds - missed} of {seeds} in their band, {seeds - abrupt} seldom end early or stuck, "
            f"{len(gaps) - narrow} of {len(gaps)} fair ones reward care (least gap {min(gaps, default=0):.0%}); "
            f"{median(seconds):.1f} s of CPU at the median, {max(seconds):.1f} s at most",
            *(f"  {each}" for each in checked if any(faults(each))),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=get_args(Size))
    parser.add_argument("--seeds", type=int, default=100)
    main(**vars(parser.parse_args()))

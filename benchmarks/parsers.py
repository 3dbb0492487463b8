"""python -m benchmarks.parsers: how long the most awkward input of the largest allowed size takes to read or refuse."""

import time
from contextlib import suppress

from bot.content import load_rulebook
from bot.files.heist_file import LARGEST_FILE, read_heist
from bot.rules.refusals import Refusal

FILLERS = ("\n", ",", ",;\t|\n", '"', ',"', '"",', ",“", " ", "a\n", "a,", "o", "9", "/ ", "\u200b\n", "ﷺ")
STARTS = ("", "name", "name\n", *(f"name,{column}\nA," for column in ("map", "difficulty", "combination", "turns")))


def main() -> None:
    book, times = load_rulebook(), []
    for start in STARTS:
        for filler in FILLERS:
            for size in (LARGEST_FILE - 100, 120_000):  # The second fits one cell of Python's CSV reader.
                data = (start + filler * (size // len(filler.encode())) + "x\nA").encode()
                began = time.perf_counter()
                with suppress(Refusal):
                    read_heist(data, book)
                times.append((time.perf_counter() - began, start, filler))
    seconds, start, filler = max(times)
    print(f"The slowest of {len(times)} files took {seconds * 1000:.0f} ms: {start!r}, then {filler!r} over and over.")


if __name__ == "__main__":
    main()

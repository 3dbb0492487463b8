"""Handing over an export, which may be compressed or come in parts."""

from msgspec import Struct

from bot.cards import ids
from bot.cards.parts import Button, Card, Download, Part, card, row
from bot.cards.text import escape
from bot.files.heist_file import write_plan
from bot.files.settings import opening_lines, settings_of
from bot.rules.effects import NoiseChanged
from bot.rules.heist.plan import Rows
from bot.rules.heist.recap import Recap
from bot.rules.heist.state import Heist

LOG_FOLLOWS = "Its log is long, and will follow in a minute or so."


class ExportFile(Struct, frozen=True):
    name: str
    data: bytes
    part: int = 1
    then: ids.LogPart | ids.DataPart | None = None
    """Asks for the next part, if there is one."""


def part_name(name: str, part: int) -> str:
    return name if part == 1 else name.replace(".", f"-{part}.")


def heist_file_card(rows: Rows, heist: Heist) -> Card:
    words = "To run it again, with its name and settings, give this file to `/heist start`."
    if heist.solo:
        words += " A solo heist's file has only the locks that have ended, and none of their unearned secrets."
    above = settings_of(heist) | opening_lines(heist.blurb, heist.given)
    return card(words, Download("heist.csv", write_plan(rows, above)))


def noise_lines(changes: list[tuple[NoiseChanged, int | None]], recap: Recap) -> list[str]:
    """The part of the log that has the changes of noise by hand, each with the newest lock at the time."""
    names = {lock.id: lock.name for lock in recap.locks}
    written = [
        f"Noise {each.change:+}, to {each.noise}"
        + (f" (at {names[lock]})" if lock in names else "")
        + (f": {each.reason}" if each.reason else "")
        for each, lock in changes
    ]
    return ["", "== Noise changed by the GM ==", *written] if written else []


def log_file_card(file: ExportFile) -> Card:
    return card("This is the heist's log.", *_handed_over(file))


def no_log_card(cause: str) -> Card:
    return card(f"The heist file is whole, but its log is missing. {escape(cause)}")


def own_data_card(file: ExportFile) -> Card:
    return card("This is what the bot stores about you, on every server.", *_handed_over(file))


def _handed_over(file: ExportFile) -> list[Part | None]:
    words = ["It is large, so it is compressed with gzip."] if file.name.endswith(".gz") else []
    if file.then:
        words.append(
            f"It is too long for one file, so this is part {file.part}. Nothing is left out: tap for the next."
        )
    elif file.part > 1:
        words.append(f"This is part {file.part}, the last.")
    return [" ".join(words), Download(file.name, file.data), row(Button("Next part", file.then)) if file.then else None]

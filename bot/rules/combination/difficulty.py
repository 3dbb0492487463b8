"""Reading a difficulty as a GM types it, and checking that its options go together."""

import re
from typing import get_args

from bot.rules.combination.dial import (
    ByLevel,
    CombinationRule,
    Dc,
    Difficulty,
    Edge,
    Named,
    OpeningTest,
    Percent,
    Quality,
)
from bot.rules.refusals import BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.typed import Options, fold, quoted, read_choice, read_flag, squeeze, whole_number

HIGHEST_DC = 40
_NUMBER = r"([+-]?[0-9]+(?:[.,][0-9]+)?)"
_SPELLINGS = {"vhard": "veryhard", "moderate": "medium", "med": "medium"}
_EXAMPLES = "Type a version (A to K), a DC (DC 15, or easy, medium, hard, very hard), B/X, test 15, or a percent (45%)."


def read_rule(options: Options, book: Rulebook) -> CombinationRule:
    edge = {"adv": "advantage", "dis": "disadvantage", "disadv": "disadvantage"}.get(fold(options.get("edge", "")))
    rule = CombinationRule(
        read_difficulty(options.get("difficulty", ""), book),
        read_choice(options, "quality", get_args(Quality)),
        read_choice({"edge": edge} if edge else options, "edge", get_args(Edge)),
        read_flag(options, "exact"),
    )
    if rule.edge and not takes_edge(rule.difficulty):
        raise BadOption(
            "edge",
            f"{rule.edge.capitalize()} needs a d20, and {write_difficulty(rule.difficulty)} has none. "
            "Choose a DC or a test as the difficulty, or leave edge out.",
        )
    if rule.exact and isinstance(rule.difficulty, Named | OpeningTest):
        raise BadOption(
            "exact",
            f"The odds of {write_difficulty(rule.difficulty)} are its own: there is no check to match exactly. "
            "Choose a DC, B/X or a percent as the difficulty, or leave exact out.",
        )
    return rule


def takes_edge(difficulty: Difficulty) -> bool:
    return isinstance(difficulty, Dc | OpeningTest)


def read_difficulty(text: str, book: Rulebook) -> Difficulty:
    if len(text) > 100:
        raise BadOption("difficulty", f"That difficulty is too long. {_EXAMPLES}")
    typed = squeeze(text) or fold(book.ladder.default)
    name = fold(typed.replace("plus", "+")).removeprefix("version")
    for version in book.versions.values():
        # A trailing minus is kept apart: E- is no spelling of E.
        if name in map(fold, (version.name, *version.also)) and not typed.endswith("-"):
            return Named(version)
    if name in ("bx", "b\\x", "b&x"):
        return ByLevel()
    if match := re.fullmatch(rf"{_NUMBER}(?:%|percent|pct)|%{_NUMBER}", typed):
        percent = whole_number(match[1] or match[2])
        if percent is None or not 0 <= percent <= 100:
            raise BadOption("difficulty", f"{quoted(text)} won't do. A percent is a whole number from 0% to 100%.")
        return Percent(percent)
    if re.fullmatch(_NUMBER, typed):
        raise BadOption("difficulty", f"Is {quoted(text)} a DC or a percentage? Type {_meanings(typed)} to say which.")
    rest, tests = re.subn(r"^(?:opening)?-?test[-:=_]?|[-_]?test$", "", typed, count=1)
    dc = _read_dc(rest, book)
    if dc is None:
        raise BadOption("difficulty", f"{quoted(text)} is not a difficulty. {_EXAMPLES}")
    if not 1 <= dc <= HIGHEST_DC:
        raise BadOption("difficulty", f"{quoted(text)} won't do. A DC is a whole number from 1 to {HIGHEST_DC}.")
    return OpeningTest(dc) if tests else Dc(dc)


def _meanings(bare: str) -> str:
    number = float(bare.replace(",", "."))
    # A spreadsheet saves 45% as 0.45 unless its cell is shown as a percentage.
    percent = round(number * 100) if 0 < number < 1 else number
    dc = int(number) if number in range(1, HIGHEST_DC + 1) else 15
    return f"DC {dc} or {int(percent) if percent in range(101) else 45}%"


def _read_dc(typed: str, book: Rulebook) -> int | None:
    name = _SPELLINGS.get(fold(typed), fold(typed))
    for word, dc in book.ladder.named_dcs.items():
        if name == fold(word):
            return dc
    match = re.fullmatch(rf"(?:5e)?(?:d\.?c[-:=._]?)?{_NUMBER}(?:dc)?", typed)
    return (whole_number(match[1]) or 0) if match else None


def write_difficulty(difficulty: Difficulty) -> str:
    match difficulty:
        case Named(version):
            return version.name
        case Dc(dc):
            return f"DC {dc}"
        case OpeningTest(dc):
            return f"test {dc}"
        case ByLevel():
            return "B/X"
        case Percent(percent):
            return f"{percent}%"

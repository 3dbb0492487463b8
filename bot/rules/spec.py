"""The one way to describe a lock: slash options, a heist file's row and command-line flags all come here."""

from msgspec import Struct

from bot.rules.combination.dial import Combination, CombinationRule
from bot.rules.combination.difficulty import read_rule, write_difficulty
from bot.rules.combination.theme import Theme, read_combination
from bot.rules.refusals import BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.status import GameName
from bot.rules.tumbler import design as tumbler
from bot.rules.tumbler.design import TumblerDesign
from bot.rules.typed import NAME_LIMIT, TEXT_LIMIT, Options, as_options, is_blank, one_line, read_choice, read_text

COMBINATION_OPTIONS = ("difficulty", "combination", "make", "quality", "edge", "exact", "theme")
COLUMNS = ("name", *COMBINATION_OPTIONS, *tumbler.OPTIONS, "description", "inside", "notes")


class CombinationDesign(Struct, frozen=True, tag="combination"):
    rule: CombinationRule
    theme: Theme
    combination: Combination | None = None
    make: str = ""


class LockSpec(Struct, frozen=True):
    """Holds versions, themes and shapes themselves, not their names, so it outlives an edit of data/."""

    name: str
    design: CombinationDesign | TumblerDesign
    description: str = ""
    inside: str = ""
    notes: str = ""


def read_spec(game: GameName, options: Options, book: Rulebook, *, solo: bool = False) -> LockSpec:
    return LockSpec(
        read_text(options, "name", NAME_LIMIT) or f"{game.capitalize()} lock",
        tumbler.read_design(options, book) if game == "tumbler" else _read_combination_design(options, book, solo),
        read_text(options, "description", TEXT_LIMIT),
        read_text(options, "inside", TEXT_LIMIT),
        read_text(options, "notes", TEXT_LIMIT),
    )


def write_spec(spec: LockSpec) -> dict[str, str]:
    """The options that read back as this spec."""
    design = spec.design
    if isinstance(design, TumblerDesign):
        rules = tumbler.write_design(design)
    else:
        rules = as_options(
            difficulty=write_difficulty(design.rule.difficulty),
            combination=" ".join(map(design.theme.word, design.combination or ())),
            make=design.make,
            quality=design.rule.quality,
            edge=design.rule.edge,
            exact="yes" if design.rule.exact else None,
            theme=design.theme.name,
        )
    options = {"name": spec.name, **rules, "description": spec.description, "inside": spec.inside, "notes": spec.notes}
    return {option: value for option, value in options.items() if value}


def _read_combination_design(options: Options, book: Rulebook, solo: bool) -> CombinationDesign:
    theme = book.themes.get(read_choice(options, "theme", book.themes) or "", book.default_theme)
    combination = None
    if one_line(options.get("combination", "")):
        if solo:
            raise BadOption("combination", "In a solo game nobody may know the combination. Leave combination out.")
        combination = read_combination(options["combination"], [theme])
    make = read_text(options, "make", NAME_LIMIT)
    return CombinationDesign(read_rule(options, book), theme, combination, "" if is_blank(make) else make)

"""A GM's own defaults, for the options that a command or a row leaves empty."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.combination.difficulty import read_difficulty
from bot.rules.combination.theme import read_theme
from bot.rules.games import GAMES, game_of
from bot.rules.rulebook import Rulebook
from bot.rules.spec import LockSpec, read_force
from bot.rules.typed import Options, fold, read_flag

_CLEARS = ("", "none", "no", "off", "clear", "default", "na")


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """Each as its option is typed; empty where there is no rule."""

    difficulty: str = ""
    exact: bool = False
    force: str = ""
    theme: str = ""


NO_HOUSE_RULES = HouseRules()


def with_house_rules(game: str, options: Options, house: HouseRules, book: Rulebook) -> dict[str, str]:
    """The options of a lock of that game, with the empty ones filled. A typed `no` is not empty."""
    filled = dict(options)
    empty = {option for option in GAMES[game].rule_options if fold(options.get(option, "")[:100]) in ("", "na")}
    for option in ("difficulty", "force", "theme"):
        if option in empty and (value := getattr(house, option)):
            filled[option] = value
    if house.exact and "exact" in empty and read_difficulty(filled.get("difficulty", ""), book).takes_exact:
        filled["exact"] = "yes"
    return filled


def explicit_noes(spec: LockSpec) -> dict[str, str]:
    """What must be written besides its options, or house rules would change it when it is read back."""
    game = game_of(spec.design)
    written = game.write(spec.design)
    noes = {
        "exact": "exact" in game.options and "exact" not in written,
        "force": game.takes("force") and not spec.force,
    }
    return {option: "no" for option, needed in noes.items() if needed}


def changed_house_rules(house: HouseRules, options: Options, book: Rulebook) -> HouseRules:
    """Only the options that are given change."""
    typed = {option: "" if fold(text[:100]) in _CLEARS else text for option, text in options.items()}
    if "difficulty" in typed:
        house = replace(house, difficulty=typed["difficulty"] and read_difficulty(typed["difficulty"], book).write())
    if "exact" in typed:
        house = replace(house, exact=read_flag(typed, "exact"))
    if "force" in typed:
        house = replace(house, force=f"DC {dc}" if (dc := read_force(typed)) else "")
    if "theme" in typed:
        theme = read_theme(typed["theme"], book.themes)
        house = replace(house, theme="" if theme == book.default_theme else theme.name)
    return house

"""Ways, keys and the haul in words, for a lock's card, the board and the recap."""

from bot.cards.games import card_of
from bot.cards.text import clip, commas, counted, escape, length
from bot.rules.heist.haul import Amount, Haul
from bot.rules.heist.views import Key, Way
from bot.rules.typed import listed

GOAL = "⭐"
_MOST_WORDS = 6


def way_looks(way: Way) -> str:
    """Plain text, of six words at most."""
    game = card_of(way.design).way_words(way.design)
    known = "key in hand" if way.key else "known make" if way.known_make else ""
    return f"{game}, {known}" if known and len(f"{game} {known}".split()) <= _MOST_WORDS else known or game


def way_line(way: Way, *, numbered: bool = False) -> str:
    number = f"{way.number}. " if numbered else ""
    return f"{GOAL if way.goal else '➜'} {number}{escape(clip(way.name, 30))}: {escape(way_looks(way))}"


def key_words(key: Key) -> str:
    if not key:
        return "a key"
    names = [escape(clip(name, 30)) for name in key[:2]]
    return f"the key to {listed([*names, *([f'{len(key) - 2} more'] if key[2:] else [])], 'and')}"


def keys_words(keys: tuple[Key, ...]) -> str:
    unknown = sum(not key for key in keys)
    return within(
        [
            *(key_words(key) for key in keys if key),
            *([counted(unknown, "key")] if unknown > 1 else ["a key"] * unknown),
        ],
        300,
    )


def haul_words(haul: Haul, longest: int = 600) -> str:
    found = [*map(_amount, haul.amounts), *haul.things]
    return within([escape(clip(each, 100)) for each in found], longest) or "nothing"


def within(items: list[str], longest: int) -> str:
    """As many as fit, and a count of the rest."""
    shown = 0
    while shown < len(items) and length(commas(items[: shown + 1])) <= longest:
        shown += 1
    return commas(items[:shown]) + (f", and {len(items) - shown} more" if items[shown:] else "")


def _amount(amount: Amount) -> str:
    count = f"{amount.count:,}".removesuffix(".00").removesuffix(".0")
    return f"{amount.unit}{count}" if amount.unit in ("$", "£", "€", "¥") else f"{count} {amount.unit}".strip()

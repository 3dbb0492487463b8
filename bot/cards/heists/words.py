"""Ways, keys and the haul in words, for a lock's card, the board and the recap."""

from collections.abc import Sequence

from bot.cards.games import card_of
from bot.cards.text import clip, commas, escape, length
from bot.rules.heist.haul import Amount, Haul
from bot.rules.heist.views import Key, Way
from bot.words import (
    Language,
    Text,
    all_of,
    decimal,
    into,
    joined,
    layout,
    msg,
    plural,
)

GOAL = "⭐"


def way_looks(way: Way) -> str:
    """Plain text, of a few words."""
    if way.key:
        return msg("you have its key")
    game = card_of(way.design).way_words(way.design)
    return msg("a make that you know") if way.known_make else game


def way_line(way: Way, *, numbered: bool = False) -> str:
    number = f"{way.number}. " if numbered else ""
    return layout("{} {}{}: {}", GOAL if way.goal else "➜", number, escape(clip(way.name, 30)), escape(way_looks(way)))


def key_words(key: Key) -> str:
    if not key.locks:
        return msg("a key")
    names = first_few([escape(clip(name, 30)) for name in key.locks], 2)
    if key.stuck:
        return msg("the key to {locks}, which won't turn in a lock that is stuck shut", locks=names)
    return msg("the key to {locks}", locks=names)


def keys_line(keys: tuple[Key, ...], longest: int) -> str | None:
    unknown = sum(not key.locks for key in keys)
    named = [key_words(key) for key in keys if key.locks]
    named += [plural("a key", "{count} keys", unknown)] * bool(unknown)
    return msg("🗝️ You have {keys}.", keys=within(named, longest)) if keys else None


def haul_words(haul: Haul, longest: int = 600) -> str:
    found = [*map(_amount, haul.amounts), *haul.things]
    return within([escape(clip(each, 100)) for each in found], longest) or msg("nothing", context="a haul")


def haul_line(haul: Haul, longest: int = 600) -> str | None:
    return msg("💰 Haul: {haul}", haul=haul_words(haul, longest)) if haul else None


def starred(name: str, goal: bool) -> str:
    return layout("{} {}", name, GOAL) if goal else name


def first_few(names: Sequence[str], most: int) -> str:
    """As in "a, b and 3 more"."""
    if not names[most:]:
        return all_of(names)
    return plural("{names} and {count} more", "{names} and {count} more", len(names) - most, names=commas(names[:most]))


def within(items: Sequence[str], longest: int) -> str:
    """As many as fit, and a count of the rest."""
    return Text(_within, tuple(items), longest)


def _within(language: Language, items: tuple[str, ...], longest: int) -> str:
    written, shown = [into(item, language) for item in items], 1
    while shown < len(items) and length(commas(written[: shown + 1])) <= longest:
        shown += 1
    return into(first_few(written, shown), language) if items[shown:] else commas(written)


def _amount(amount: Amount) -> str:
    places = len(f"{amount.count:f}".removesuffix(".00").removesuffix(".0").partition(".")[2])
    count = decimal(amount.count, places)
    return amount.unit + count if amount.unit in ("$", "£", "€", "¥") else joined(" ", (count, amount.unit))

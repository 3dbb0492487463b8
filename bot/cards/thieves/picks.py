"""A thief's picks in words, and the menu that takes one in hand."""

from bot.cards import ids
from bot.cards.parts import Menu
from bot.cards.text import capital
from bot.rules.thief import Grade, Kit, Picks, Skill
from bot.words import msg, plural

A_PICK: dict[Grade, str] = {"cheap": msg("cheap pick"), "standard": msg("standard pick"), "fine": msg("fine pick")}


def picks_words(count: int, grade: Grade) -> str:
    return {
        "cheap": plural("{count} cheap pick", "{count} cheap picks", count),
        "standard": plural("{count} standard pick", "{count} standard picks", count),
        "fine": plural("{count} fine pick", "{count} fine picks", count),
    }[grade]


def wear_words(picks: Picks, skill: Skill) -> str:
    safe = skill.safe_uses - 1 - picks.wear
    if safe <= 0:
        return msg("worn out")
    if picks.wear:
        return plural("worn, and safe for {count} turn", "worn, and safe for {count} turns", safe)
    return plural("fresh, and safe for {count} turn", "fresh, and safe for {count} turns", safe)


def pick_menu(kit: Kit, menu: ids.Id) -> Menu | None:
    """Only where there is something to choose."""
    if kit.stocked in ((), (kit.in_hand,)):
        return None
    options: dict[str, str] = {
        grade: msg("{pick}: {count} left, one worn", pick=capital(A_PICK[grade]), count=kit.picks(grade).count)
        if kit.picks(grade).wear
        else msg("{pick}: {count} left", pick=capital(A_PICK[grade]), count=kit.picks(grade).count)
        for grade in kit.stocked
    }
    return Menu(menu, msg("Choose a pick"), options, kit.in_hand)

"""A thief's picks in words, and the menu that takes one in hand."""

from bot.cards import ids
from bot.cards.parts import Menu
from bot.cards.text import counted
from bot.rules.thief import Kit, Picks, Skill


def wear_words(picks: Picks, skill: Skill) -> str:
    safe = skill.safe_uses - 1 - picks.wear
    return f"{'worn' if picks.wear else 'fresh'}, and safe for {counted(safe, 'turn')}" if safe > 0 else "worn out"


def pick_menu(kit: Kit, menu: ids.Id) -> Menu | None:
    """Only where there is something to choose."""
    if kit.stocked in ((), (kit.in_hand,)):
        return None
    options: dict[str, str] = {
        grade: f"{grade.capitalize()} pick: {kit.picks(grade).count} left{', one worn' * bool(kit.picks(grade).wear)}"
        for grade in kit.stocked
    }
    return Menu(menu, "Choose a pick", options, kit.in_hand)

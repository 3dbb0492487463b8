"""The practice table's first message. No cog knows its buttons: page.py types a command for each."""

from typing import Any

from discord import ButtonStyle, ui
from msgspec import Struct

from bot.cards.parts import GOLD


class Opening(Struct, frozen=True):
    label: str
    command: str
    by_gm: bool = False
    """The GM types it, so that the lock has secrets to see from the GM's seat."""
    as_gm: bool = False
    """Whoever taps it moves to the GM's seat. Any other button is for a player."""

    @property
    def id(self) -> str:
        return f"practice:{self.label}"

    @property
    def is_heist(self) -> bool:
        return self.command.startswith("/heist")


_HEAD = "### Welcome to Lockwright\nThis is the real bot on a pretend server. Nothing is kept."
_FOOT = (
    "**Assist** takes two, so change player at the top. You can also type a command, such as `/help`.\n"
    "-# **Menu** brings this back. A heist's button ends any heist that is running."
)
_SECTIONS = {
    "**Pick a lock.** Guess its three moves, or roll for its tumblers.": (
        Opening(
            "Combination",
            # Weathered, so that a newcomer's first lock cannot jam.
            "/lock new name: Garden gate difficulty: K quality: weathered "
            "description: Old iron, and easy-going. inside: A moonlit path to the house",
            by_gm=True,
        ),
        Opening(
            "Tumblers",
            "/tumbler new name: Strongbox map: oo2o/.+./ox1o movement: 2d4 inside: The duke's letters",
            by_gm=True,
        ),
    ),
    "**Pull a heist.** The tutorial takes five minutes.": (
        Opening("Tutorial", "/heist start sample: tutorial solo: True"),
        Opening("Today's heist", "/heist daily"),
    ),
    "**Be the GM**, and set the locks.": (Opening("Build a heist", "/heist plan", as_gm=True),),
}
OPENINGS = {opening.id: opening for section in _SECTIONS.values() for opening in section}


def welcome() -> list[dict[str, Any]]:
    """As a message's components."""
    box: ui.Container[ui.LayoutView] = ui.Container(accent_colour=GOLD)
    box.add_item(ui.TextDisplay(_HEAD))
    for words, openings in _SECTIONS.items():
        box.add_item(ui.Separator())
        box.add_item(ui.TextDisplay(words))
        row: ui.ActionRow[ui.LayoutView] = ui.ActionRow()
        for opening in openings:
            row.add_item(ui.Button(label=opening.label, custom_id=opening.id, style=ButtonStyle.primary))
        box.add_item(row)
    box.add_item(ui.Separator())
    box.add_item(ui.TextDisplay(_FOOT))
    return [box.to_component_dict()]

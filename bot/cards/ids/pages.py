"""Whatever comes in pages or parts."""

from typing import Literal

from bot.cards.ids.base import Id, Number

Listing = Literal["log", "plan", "recap", "notebook", "makes", "locks", "map"]


class Page(Id, frozen=True, tag="page"):
    """Page 0 opens the listing in a new private message; any other turns the page."""

    listing: Listing
    of: Number = 0
    page: Number = 0


class LogPage(Id, frozen=True, tag="log"):
    """The page that goes on from this line of this revision's entry, or back from just before it."""

    lock: Number
    way: Literal["on", "back"] = "back"
    revision: Number = 2**63 - 1
    line: Number = 0


class LogPart(Id, frozen=True, tag="logpart"):
    """Where a part of a heist's exported log begins."""

    heist: Number
    part: Number = 1
    lock: Number = 0
    revision: Number = 0


class DataPart(Id, frozen=True, tag="datapart"):
    """Where a part of the copy of one's own data begins: in which section, and after what."""

    part: Number = 1
    section: str = ""
    id: Number = 0
    revision: Number = 0

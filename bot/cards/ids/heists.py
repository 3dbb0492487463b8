"""Playing a heist."""

from typing import Literal

from bot.cards.ids.base import Id, Number


class NextLock(Id, frozen=True, tag="next"):
    lock: Number


class TakeWay(Id, frozen=True, tag="way"):
    """`number` is the way's public one. `on_lock` is the card that it is on; 0 for the board."""

    heist: Number
    number: Number
    on_lock: Number = 0


class WayMenu(Id, frozen=True, tag="ways"):
    heist: Number
    page: Number


class PostRow(Id, frozen=True, tag="postrow"):
    """The GM's menu of waiting rows, whose choice takes the place of `row`; or one row's button."""

    heist: Number
    row: Number = 0


class OpenMap(Id, frozen=True, tag="map"):
    heist: Number


class Leave(Id, frozen=True, tag="leave"):
    heist: Number
    step: Literal["ask", "now"] = "ask"


class Resume(Id, frozen=True, tag="resume"):
    heist: Number


class Solo(Id, frozen=True, tag="solo"):
    """Anyone's way into a solo heist. `heist` is the one whose recap it is on."""

    step: Literal["again", "new", "daily", "tutorial", "record"]
    heist: Number = 0

"""Help, privacy, and backing out of a question."""

from typing import Literal

from bot.cards.ids.base import Id

Topic = Literal["play", "gm", "combination", "tumbler", "heist", "privacy", "solo"]


PrivacyStep = Literal["about", "export", "ask", "delete"]


class Help(Id, frozen=True, tag="help"):
    """A button for `topic`, or the menu of topics."""

    topic: Topic = "play"


class SetLanguage(Id, frozen=True, tag="language"):
    code: str


class Privacy(Id, frozen=True, tag="privacy"):
    step: PrivacyStep


class Cancel(Id, frozen=True, tag="cancel"):
    pass

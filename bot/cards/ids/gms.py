"""The GM's panel for a lock, and editing one."""

from typing import Literal

from bot.cards.ids.base import Id, Number
from bot.rules.taps import Control

EditPart = Literal["words", "rules", "extras"]


class OpenPanel(Id, frozen=True, tag="gm"):
    lock: Number


class Rule(Id, frozen=True, tag="rule"):
    lock: Number
    revision: Number
    control: Control


class AskRule(Id, frozen=True, tag="askrule"):
    """Asks first, for a control that can't be taken back."""

    lock: Number
    control: Control


class EditLock(Id, frozen=True, tag="editlock"):
    """With `again`, the form has what was typed into the one that was refused."""

    lock: Number
    step: EditPart | Literal["choose", "back"] = "choose"
    again: Number = 0


class EditLockForm(Id, frozen=True, tag="lockform"):
    lock: Number
    part: EditPart

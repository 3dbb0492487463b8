"""Playing a lock."""

from typing import Literal

from bot.cards.ids.base import Id, Number
from bot.rules.taps import Answer, Assist, Kind


class Play(Id, frozen=True, tag="play"):
    """On a card. A menu's choice takes the place of `detail`."""

    lock: Number
    revision: Number
    kind: Kind
    detail: str = ""


class PlayAside(Play, frozen=True, tag="aside"):
    """In a private reply."""


class NumberForm(Play, frozen=True, tag="number"):
    pass


class OpenMoveForm(Id, frozen=True, tag="type"):
    lock: Number


class MoveForm(Play, frozen=True, tag="typed"):
    """What is typed takes the place of `detail`."""


class WorkItOut(Id, frozen=True, tag="deduce"):
    lock: Number


class Follow(Id, frozen=True, tag="follow"):
    """That lock's heist; or stop."""

    lock: Number


class RefuseAsk(Id, frozen=True, tag="notthat"):
    """In the GM's DM."""

    ask: Number
    step: Literal["open", "send"] = "open"


class ResultThenGuess(Id, frozen=True, tag="result"):
    """How a player's own roll went, with the guess that they had typed."""

    lock: Number
    revision: Number
    result: str
    guess: str


class PlayAnyTime(Id, frozen=True, tag="any"):
    """Under More, which stays open while play goes on. It rolls no dice, so it can't be out of date."""

    lock: Number
    kind: Kind


class OpenBoost(Id, frozen=True, tag="boost"):
    lock: Number


class BoostForm(Id, frozen=True, tag="boosted"):
    """`asks` is 1 if it has a field for a missing number."""

    lock: Number
    asks: Number = 0


class OpenMore(Id, frozen=True, tag="more"):
    lock: Number


class OpenAssist(Id, frozen=True, tag="assist"):
    lock: Number


class GiveAssist(Id, frozen=True, tag="give"):
    """`on_card` is 1 on the lock's own card, and 2 on another's."""

    lock: Number
    assist: Assist
    on_card: Number = 0


class AssistForm(GiveAssist, frozen=True, tag="giving"):
    pass


class AnswerAsk(Id, frozen=True, tag="answer"):
    ask: Number
    answer: Answer


class TakeOver(Id, frozen=True, tag="take"):
    lock: Number


class MendPicks(Id, frozen=True, tag="picks"):
    """The holder gets their sheet, and anyone else is offered the lock."""

    lock: Number


class AskGiveUp(Id, frozen=True, tag="giveup"):
    lock: Number


class ShowCard(Id, frozen=True, tag="show"):
    """A menu's choice takes the place of `lock`."""

    lock: Number

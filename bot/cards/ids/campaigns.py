"""A campaign's card and its fence."""

from typing import Literal

from bot.cards.ids.base import Id, Number
from bot.rules.campaign.state import JobKind
from bot.rules.campaign.terms import Ware


class CampaignStep(Id, frozen=True, tag="campaign"):
    """`open` shows the channel's campaign or begins one, like the `campaign` that has ended if that is given."""

    step: Literal["open", "job", "fence", "ask", "giveup"] = "open"
    campaign: Number = 0


class TakeJob(Id, frozen=True, tag="job"):
    campaign: Number
    done: Number
    """The jobs that were over when it was offered."""
    kind: JobKind


class Buy(Id, frozen=True, tag="buy"):
    campaign: Number
    ware: Ware
    bought: Number
    """The purchases that there had been when it was offered."""
    step: Literal["ask", "now"] = "ask"

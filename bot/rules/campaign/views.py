"""What the table may see of a campaign, and a channel's record of them."""

from collections.abc import Iterable
from typing import ClassVar, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.campaign.jobs import commission_of
from bot.rules.campaign.state import Campaign, Job
from bot.rules.combination.theme import Theme
from bot.rules.heist.generator.tuning import Challenge
from bot.rules.rulebook import Rulebook


class CampaignView(Struct, frozen=True):
    campaign: Campaign
    """Without its secrets, or the jobs that have not been offered."""
    offers: tuple[Job, ...]
    theme: Theme
    blurb: str
    """Of the big score."""
    message: int | None

    kind: ClassVar[Literal["campaign"]] = "campaign"

    @property
    def id(self) -> int:
        return self.campaign.id


class CampaignRecord(Struct, frozen=True):
    won: dict[Challenge, tuple[int, int]] = {}
    """How many, and of how many that ended."""
    most_banked: dict[str, int] = {}
    """By the kind of money."""


def view_of(campaign: Campaign, book: Rulebook) -> CampaignView:
    setting, score = book.settings.get(campaign.setting), commission_of(campaign.setting, campaign.score, book)
    theme = book.themes.get(setting.theme if setting else "", book.default_theme)
    combination = campaign.combination if campaign.outcome else None
    public = replace(campaign, seed=0, lineup=(), combination=combination, message=None)
    return CampaignView(public, campaign.offers, theme, score.blurb if score else "", campaign.message)


def record_of(campaigns: Iterable[Campaign]) -> CampaignRecord:
    """A seeded one may have been practised, so it doesn't count."""
    ended = [each for each in campaigns if each.outcome and not each.seeded]
    won = {
        challenge: (sum(each.outcome == "won" for each in played), len(played))
        for challenge in get_args(Challenge)
        if (played := [each for each in ended if each.challenge == challenge])
    }
    return CampaignRecord(won, {each.money: each.banked for each in sorted(ended, key=lambda each: each.banked)})

"""A campaign's money, jobs and record in words."""

from bot.cards.heists.daily import VERDICTS
from bot.cards.heists.generated import CHALLENGES
from bot.cards.text import capital, clip, dotted, escape, heading, lines
from bot.rules.campaign.state import Campaign, JobResult
from bot.rules.campaign.views import CampaignRecord
from bot.words import decimal, from_data, joined, layout, msg, sentences


def money(amount: int, unit: str) -> str:
    return joined("\xa0", (decimal(amount), from_data(unit, "money")))


def title_of(job: str, longest: int = 50) -> str:
    return escape(clip(from_data(job), longest))


def purse_line(campaign: Campaign) -> str:
    return msg("💰 Purse: **{money}**", money=money(campaign.purse, campaign.money))


def result_line(result: JobResult, unit: str, detail: int = 2) -> str:
    """The icon says how it ended, so the word for that is the first to go."""
    icon, verdict = VERDICTS[result.verdict]
    gains = sentences(money(result.banked, unit) if result.banked else None, "🔎" if result.gave_clue else None)
    title = title_of(result.job.title, 34 if detail else 24)
    return layout("{} {}", icon, dotted(title, gains or verdict) if detail == 2 else title)


def record_lines(record: CampaignRecord) -> str | None:
    if not record.won:
        return None
    won = (
        msg("{challenge}: **{won}** won of {played}", challenge=capital(CHALLENGES[challenge]), won=won, played=played)
        for challenge, (won, played) in record.won.items()
    )
    most = (msg("💰 Most banked: {money}", money=money(amount, unit)) for unit, amount in record.most_banked.items())
    return lines(heading("🏦", msg("Campaigns here")), *won, *most)

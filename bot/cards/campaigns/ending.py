"""The end of a campaign: its jobs in a few lines, and a summary to paste."""

from bot.cards import ids
from bot.cards.campaigns.words import money, result_line, title_of
from bot.cards.combination.words import spelled
from bot.cards.fit import first_that_fits
from bot.cards.heists.daily import VERDICTS, to_paste
from bot.cards.heists.generated import CHALLENGES
from bot.cards.parts import GREEN, GREY, RED, Button, Card, card, row
from bot.cards.text import bold, heading, lines, small
from bot.rules.campaign.state import Outcome
from bot.rules.campaign.views import CampaignView
from bot.words import Language, msg, plural

_ENDINGS: dict[Outcome, tuple[str, str, int]] = {
    "won": ("🏆", msg("The big score is yours."), GREEN),
    "lost": ("🔒", msg("The big score got away."), RED),
    "given up": ("🏳️", msg("The crew gave up."), GREY),
}


def ending_card(view: CampaignView, language: Language) -> Card:
    return first_that_fits((_ending(view, detail) for detail in (2, 1, 0)), language)


def _ending(view: CampaignView, detail: int) -> Card:
    campaign = view.campaign
    assert campaign.outcome and campaign.combination
    icon, words, colour = _ENDINGS[campaign.outcome]
    combination = msg("The combination was {combination}.", combination=spelled(campaign.combination, view.theme))
    clues = plural("{count} clue", "{count} clues", len(campaign.clues))
    pasted = to_paste(
        "Lockwright",
        msg("Campaign, {challenge}", challenge=CHALLENGES[campaign.challenge]),
        "".join(VERDICTS[each.verdict][0] for each in campaign.results) + "🏳️" * (campaign.outcome == "given up"),
        "🔎 " + clues,
        "💰 " + money(campaign.banked, campaign.money),
    )
    return card(
        lines(heading(icon, title_of(campaign.score)), bold(words), small(combination)),
        lines(*(small(result_line(each, campaign.money, detail=detail)) for each in campaign.results)),
        pasted,
        row(Button(msg("New campaign"), ids.CampaignStep("open", view.id), "primary")),
        colour=colour,
    )

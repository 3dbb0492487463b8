"""The fence, in private."""

from bot.cards import ids
from bot.cards.campaigns.words import money, purse_line
from bot.cards.combination.clues import clue_words
from bot.cards.parts import BLUE, Button, Card, card, in_rows, row
from bot.cards.text import bold, dotted, escape, heading, lines, signed, small
from bot.rules.campaign.state import Campaign
from bot.rules.campaign.terms import Ware
from bot.rules.campaign.views import CampaignView
from bot.words import from_data, msg, sentences

_NAMES: dict[Ware, str] = {"training": msg("Training"), "alarm": msg("Higher alarm"), "clue": msg("A clue")}
MOVED_ON = msg("Someone else has just bought something or begun a job, so nothing was bought.")


def fence_card(view: CampaignView, note: str | None = None) -> Card:
    campaign = view.campaign
    if not campaign.between_jobs:
        return card(sentences(note, msg("The fence trades only between jobs.")))
    buttons = [
        Button(name, ids.Buy(view.id, ware, len(campaign.bought)), "primary")
        for ware, name in _NAMES.items()
        if not campaign.bar(ware)
    ]
    return card(
        lines(heading("🧥", msg("The fence")), note, purse_line(campaign)),
        *(lines(_priced(campaign, ware), small(_why_not(campaign, ware) or _does(campaign, ware))) for ware in _NAMES),
        *in_rows(buttons, 2),
        colour=BLUE,
    )


def confirm_buying(view: CampaignView, asked: ids.Buy) -> Card:
    campaign, ware = view.campaign, asked.ware
    if not campaign.between_jobs or campaign.bar(ware) or asked.bought != len(campaign.bought):
        return fence_card(view, MOVED_ON)
    left = money(campaign.purse - campaign.terms.ware(ware).price, campaign.money)
    words = lines(
        _priced(campaign, ware),
        _does(campaign, ware),
        msg("Buy it? The crew's purse will have {money} left.", money=left),
    )
    yes = Button(msg("Yes, buy it"), ids.Buy(view.id, ware, asked.bought, "now"), "success")
    return card(words, row(yes, Button(msg("Cancel"), ids.CampaignStep("fence", view.id))), colour=BLUE)


def bought_words(view: CampaignView, ware: Ware) -> str:
    if ware == "clue":
        return msg("🔎 A clue to the vault: {clue}", clue=bold(clue_words(view.campaign.clues[-1], view.theme)))
    return msg("✅ You have bought it, for the rest of the campaign.")


def _priced(campaign: Campaign, ware: Ware) -> str:
    return dotted(bold(_NAMES[ware]), money(campaign.terms.ware(ware).price, campaign.money))


def _does(campaign: Campaign, ware: Ware) -> str:
    adds, name = campaign.terms.ware(ware).adds, escape(from_data(campaign.given.sheet.name))
    return {
        "training": msg("{name} gets {bonus} at every lock and check.", name=name, bonus=signed(adds)),
        "alarm": msg("In every job, the alarm takes {noise} more noise to sound.", noise=adds),
        "clue": msg("One more true thing about the vault's combination."),
    }[ware]


def _why_not(campaign: Campaign, ware: Ware) -> str | None:
    match campaign.bar(ware):
        case "sold out":
            return msg("You have bought all there is.")
        case "no use":
            return (
                msg("The fence knows no more than you do.")
                if ware == "clue"
                else msg("It would not help at the vault.")
            )
        case "too dear":
            return sentences(_does(campaign, ware), msg("You can't afford it yet."))
    return None

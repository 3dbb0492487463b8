"""A campaign's public card: the jobs so far, the purse, the thief, the clues, and what is next."""

from fractions import Fraction

from bot.cards import ids
from bot.cards.campaigns.ending import ending_card
from bot.cards.campaigns.words import money, purse_line, result_line, title_of
from bot.cards.combination.clues import clue_words
from bot.cards.fit import first_that_fits
from bot.cards.heists.daily import VERDICTS
from bot.cards.parts import GOLD, Button, Card, Part, card, row
from bot.cards.text import escape, heading, lines, percent, signed, small
from bot.rules.campaign.jobs import CHESTS
from bot.rules.campaign.state import JOBS, Campaign, Job, JobKind
from bot.rules.campaign.views import CampaignView
from bot.rules.combination.clues import allowed_by
from bot.words import ENGLISH, Language, from_data, joined, labelled, msg, percentage, sentences

_KINDS: dict[JobKind, str] = {"safer": msg("Safer job"), "richer": msg("Richer job"), "finale": msg("Go for the vault")}


def campaign_card(view: CampaignView, language: Language = ENGLISH) -> Card:
    if view.campaign.outcome:
        return ending_card(view, language)
    return first_that_fits((_card(view, detail) for detail in (2, 1, 0)), language)


def retired_campaign(view: CampaignView) -> Card:
    return card(small(msg("The campaign's card has moved further down.")))


def confirm_giving_up(campaign: int) -> Card:
    words = msg("Give up the campaign? That ends it for everyone, with any job under way, and it counts as lost.")
    yes = Button(msg("Yes, give up"), ids.CampaignStep("giveup", campaign), "danger")
    return card(words, row(yes, Button(msg("Cancel"), ids.Cancel())))


def _card(view: CampaignView, detail: int) -> Card:
    campaign = view.campaign
    title = heading("🏦", title_of(campaign.score))
    if not campaign.results:
        aim = msg(
            "That is the big score: one vault, which jams at one wrong guess. "
            "Four jobs come first, and each that you win gives a clue to it."
        )
        story = lines(title, small(escape(from_data(view.blurb))) if detail == 2 else None, aim)
        return card(story, small(_thief(campaign)), *_next(view, detail), colour=GOLD)
    jobs = (
        lines(*(small(result_line(each, campaign.money)) for each in campaign.results))
        if detail
        else joined(" ", (VERDICTS[each.verdict][0] for each in campaign.results))
    )
    state = lines(title, jobs, purse_line(campaign), small(_thief(campaign)))
    return card(state, _clues(view, detail), *_next(view, detail), colour=GOLD)


def _thief(campaign: Campaign) -> str:
    trained, alarm = campaign.added("training"), campaign.added("alarm")
    return joined(
        ", ",
        (
            msg("🥷 You play {name}", name=escape(from_data(campaign.given.sheet.name))),
            msg("trained {bonus}", bonus=signed(trained)) if trained else None,
            msg("alarm {bonus}", bonus=signed(alarm)) if alarm else None,
        ),
    )


def _clues(view: CampaignView, detail: int) -> str:
    said = ["🔎 " + clue_words(clue, view.theme) for clue in view.campaign.clues]
    if not said:
        return msg("🔎 No clue to the vault yet.")
    title = msg(
        "**The vault:** {chance} with your clues", chance=percent(Fraction(1, len(allowed_by(view.campaign.clues))))
    )
    return lines(title, *(said if detail == 2 else map(small, said)))


def _next(view: CampaignView, detail: int) -> list[Part | None]:
    campaign, number = view.campaign, len(view.campaign.results) + 1
    give_up = Button(msg("Give up"), ids.CampaignStep("ask", view.id))
    if campaign.job:
        words = msg(
            "**Job {number} of {jobs}** is under way: {title}.",
            number=number,
            jobs=JOBS,
            title=title_of(campaign.job.title),
        )
        return [words, row(Button(msg("Map"), ids.CampaignStep("job", view.id), "primary"), give_up)]
    if number == JOBS:
        words = sentences(
            msg("**The vault is next.** You get one try."),
            None if campaign.bar("clue") else msg("You can afford a clue from the fence."),
        )
    else:
        choose = msg("**Job {number} of {jobs}.** Choose one:", number=number, jobs=JOBS)
        words = lines(choose, *(_offer(campaign, job, detail) for job in view.offers))
    offers = (Button(_KINDS[job.kind], ids.TakeJob(view.id, number - 1, job.kind), "primary") for job in view.offers)
    fence = Button(msg("Fence"), ids.CampaignStep("fence", view.id)) if campaign.results else None
    note = small(msg("The fence sells training, a higher alarm and clues.")) if number == 2 and detail else None
    return [lines(words, note), row(*offers), row(fence, give_up)]


def _offer(campaign: Campaign, job: Job, detail: int) -> str:
    assert job.kind != "finale"
    terms = campaign.terms.job(job.kind)
    most = money(terms.goal + CHESTS * terms.chest, campaign.money)
    # What has been bought makes a job easier than it was tuned to be.
    chance = percentage(getattr(terms.wins, campaign.challenge))
    odds = (
        msg("Over {chance} to win, up to {money}", chance=chance, money=most)
        if campaign.added("training") or campaign.added("alarm")
        else msg("About {chance} to win, up to {money}", chance=chance, money=most)
    )
    named = labelled(_KINDS[job.kind], title_of(job.title, 40))
    return lines(named if detail else small(named), small(odds))

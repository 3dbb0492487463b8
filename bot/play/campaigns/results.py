"""What the end of a job, or of the whole campaign, leaves stored."""

from bot.play.request import Request
from bot.rules.campaign.state import Campaign, after_job
from bot.rules.effects import PostCard
from bot.rules.heist.recap import Recap
from bot.store import campaigns, makes
from bot.store.makes import Maker


def note_job(request: Request, recap: Recap) -> None:
    campaign = campaigns.load(request.db, recap.heist.campaign)
    if campaign is None or campaign.heist != recap.heist.id:
        return
    haul = int(sum(amount.count for amount in recap.haul.amounts))
    keep(request, after_job(campaign, recap.verdict or "over", haul, request.dice))
    campaigns.add_crew(request.db, campaign.id, (person.id for person, _ in recap.players if person.id))
    request.owe(PostCard(campaign.id, "campaign"))


def keep(request: Request, campaign: Campaign) -> None:
    campaigns.save(request.db, campaign, request.now)
    if campaign.outcome:
        makes.delete_all(request.db, Maker(0, campaign.place, solo=True, run=campaign.id))

"""A channel's record at the daily heist: adding to it, and reading it."""

from bot.play.request import Request
from bot.rules.heist.daily import DailyResult, Record, day_of, standing_of
from bot.rules.heist.recap import Recap
from bot.store import dailies, heists


def note_ending(request: Request, recap: Recap) -> None:
    """Of a run that counts."""
    db, heist = request.db, recap.heist
    before = dailies.result(db, heist.channel, heist.day - 1)
    streak = 1 + (before.streak if before else 0) if recap.verdict == "won" else 0
    result = DailyResult(heist.day, recap.verdict, recap.haul, heist.noise, streak)
    dailies.save_result(db, heist.channel, result, request.now)
    dailies.add_crew(db, heist.channel, heist.day, (person.id for person, _ in recap.players if person.id))


def record(request: Request) -> Record:
    db, today = request.db, day_of(request.now)
    results = {each.day: each for each in dailies.of_channel(db, request.channel)}
    heist, own = heists.running(db, request.channel), results.get(today)
    ranked = own and own.verdict and request.place != request.channel
    return Record(
        today,
        results,
        heist.day if heist and heist.counts else None,
        dailies.has_tried(db, request.channel, today),
        standing_of(own, dailies.of_place(db, request.place, today)) if own and ranked else None,
    )

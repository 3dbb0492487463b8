"""A channel's record at the daily heist: adding to it, and reading it."""

from msgspec.structs import replace

from bot.play.request import Request
from bot.play.tables.zones import Clock
from bot.rules.heist.daily import DailyResult, Record, standing_of, streak_before
from bot.rules.heist.recap import Recap
from bot.store import dailies, heists


def note_ending(request: Request, recap: Recap) -> None:
    """Of a run that counts."""
    db, heist = request.db, recap.heist
    results = {each.day: each for each in dailies.of_channel(db, heist.channel)}
    begun = results.pop(heist.day, DailyResult(heist.day))
    streak = 1 + streak_before(heist.day, results.values(), Clock(request).change) if recap.verdict == "won" else 0
    result = replace(begun, verdict=recap.verdict, haul=recap.haul, noise=heist.noise, streak=streak)
    dailies.save_result(db, heist.channel, result, request.now)
    dailies.add_crew(db, heist.channel, heist.day, (person.id for person, _ in recap.players if person.id))


def record(request: Request) -> Record:
    db, today = request.db, (clock := Clock(request)).today
    results = {each.day: each for each in dailies.of_channel(db, request.channel)}
    heist, own = heists.running(db, request.channel), results.get(today)
    ranked = own and own.verdict and request.place != request.channel
    return Record(
        today,
        results,
        heist.day if heist and heist.counts else None,
        dailies.has_tried(db, request.channel, today),
        standing_of(own, dailies.of_place(db, request.place, today)) if own and ranked else None,
        clock.name,
        clock.midnight,
        clock.change,
    )

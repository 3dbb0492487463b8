"""Playing a solo heist again."""

from bot.files.heist_file import HeistFile
from bot.play.heists import runs
from bot.play.heists.planning import Draft, check_none_running
from bot.play.heists.runs import Began
from bot.play.request import Request
from bot.rules.refusals import Refusal
from bot.store import heists, plans
from bot.words import msg


def play_again(request: Request, heist_id: int) -> Began:
    """The same place, with its combinations drawn afresh. A daily heist is then practice."""
    check_none_running(request)
    heist, rows = heists.load(request.db, heist_id), plans.load(request.db, heist_id)
    if heist is None or heist.channel != request.channel or len(rows) < heist.posted + heist.waiting:
        raise Refusal(
            msg("That heist has expired or was deleted, so it can't be played again. New heist makes another.")
        )
    if heist.campaign:
        raise Refusal(msg("A campaign's job is played only once. /heist campaign shows what is next."))
    if not heist.solo:
        raise Refusal(msg("Only a solo heist can be played again by anyone. Its GM can start this one."))
    fresh = tuple(row.unplayed() for row in rows)
    draft = Draft(
        heist.name,
        heist.rule,
        True,
        heist.difficulty,
        heist.sample,
        HeistFile(fresh, routed=heist.routed),
        heist.given,
        blurb=heist.blurb,
        ordered=heist.ordered,
        day=heist.day,
        practice=bool(heist.day),
    )
    return runs.start_at_once(request, draft)

"""Running a heist: beginning it, its next lock, its noise and its end."""

from msgspec.structs import replace

from bot.play.finding import Tapped, find
from bot.play.heist_plans import (
    NO_HEIST,
    Draft,
    check_none_running,
    is_gm,
    plan,
    running,
    runs,
    save_draft,
    settle_makes,
    stored,
)
from bot.play.posting import post
from bot.play.recording import record_final, running_heist
from bot.play.showing import heist_cards, letters, newest_lock, recap, view
from bot.play.visit import Outcome, Visit
from bot.rules import events
from bot.rules.heist import Heist, change_noise
from bot.rules.lock import Lock, with_ending
from bot.rules.recap import Recap
from bot.rules.refusals import Refusal
from bot.rules.spec import CombinationDesign
from bot.rules.views import HeistPlan, Letter
from bot.store import heists, locks, makes
from bot.store.makes import Maker

LOUDEST_CHANGE = 100
POSTING_SECONDS = 10
"""After this long, a card that has not arrived is taken for lost."""


def start(visit: Visit, draft: Draft) -> tuple[HeistPlan | None, Outcome]:
    """Gives the preview, if there is a GM to see one and locks to put in it; otherwise it begins at once."""
    preview = save_draft(visit, draft)
    if draft.solo or not preview.specs:
        return None, begin(visit, preview.heist.id)
    return preview, Outcome()


def begin(visit: Visit, heist_id: int) -> Outcome:
    heist = stored(visit, heist_id)
    if not runs(visit, heist):
        raise Refusal("Only this heist's GM can begin it.")
    if heist.stage != "draft":
        raise Refusal("That heist has begun already. /lock show brings its card back.")
    check_none_running(visit)
    settle_makes(visit, heist, [each.row for each in heists.waiting(visit.db, heist.id)], reserve=True)
    heist = replace(heist, stage="running")
    heists.save(visit.db, heist, visit.now)
    return replace(_post_next(visit, heist) if heist.waiting else Outcome(), began=heist)


def next_lock(visit: Visit, after: Tapped | None) -> Outcome:
    """From the button on the card of lock `after`, or from the command."""
    tapped = find(visit, after) if after else None
    heist = running_heist(visit, tapped) if tapped else running(visit)
    newest = newest_lock(visit, heist)
    if tapped and (heist is None or heist.newest != tapped.id or tapped.in_play):
        # If the newest lock's card never arrived, this button is the only way on for a player without commands.
        lost = view(visit, newest) if newest and newest.id != tapped.id and _card_lost(visit, newest) else None
        return Outcome(view(visit, tapped), stale=True, posted=lost)
    assert heist is not None
    by_gm = is_gm(visit, heist)
    if heist.rule.pace == "gm" and not by_gm:
        raise Refusal("In this heist the GM decides when the next lock comes.")
    if newest and newest.in_play and not by_gm:
        raise Refusal("The last lock is still in play. Finish it, or tap Stop and then Give up.")
    if not heist.waiting:
        raise Refusal("No locks are waiting. Whoever runs the heist can add some with /heist add, or use /heist end.")
    outcome = _post_next(visit, heist)
    if tapped:
        return replace(outcome, lock=view(visit, tapped))
    return replace(outcome, others=(*outcome.others, view(visit, newest))) if newest and not newest.in_play else outcome


def status(visit: Visit) -> tuple[Recap, HeistPlan | None]:
    """Gives the locks to come too, if the caller is the GM."""
    heist = heists.latest(visit.db, visit.channel)
    if heist is None:
        raise Refusal(NO_HEIST)
    ahead = heist.stage == "running" and heist.waiting and is_gm(visit, heist)
    return recap(visit, heist), plan(visit, heist.id) if ahead else None


def story_of(visit: Visit, heist_id: int) -> Recap:
    heist = stored(visit, heist_id)
    if heist.stage == "draft":
        raise Refusal(NO_HEIST)
    return recap(visit, heist)


def make_noise(visit: Visit, change: int) -> tuple[Heist, Outcome]:
    heist = running(visit)
    if not is_gm(visit, heist):
        raise Refusal(
            "A solo heist has no GM to change the noise." if heist.solo else "Only the GM can change the noise."
        )
    if not 0 < abs(change) <= LOUDEST_CHANGE:
        raise Refusal(
            f"Give a change from -{LOUDEST_CHANGE} to {LOUDEST_CHANGE}, other than 0: 2 is louder, -2 quieter."
        )
    heist, rang = change_noise(heist, change)
    heists.save(visit.db, heist, visit.now)
    newest = newest_lock(visit, heist)
    news = [Letter(heist.gm, "alarm", view(visit, newest) if newest else None, heist)] if rang else []
    return heist, Outcome(
        others=heist_cards(visit, heist), alarm=heist if rang else None, letters=letters(visit, heist, *news)
    )


def end(visit: Visit) -> Outcome:
    """A GM's locks stay playable on their own. A solo heist's lock ends with it."""
    heist = running(visit)
    if not runs(visit, heist) and not (heist.solo and visit.caller.manages_server):
        instead = "an admin can use /heist end" if heist.solo else "an admin can use /gm takeover"
        raise Refusal(f"Only whoever runs this heist can end it. If they have gone, {instead}.")
    heist = replace(heist, stage="ended")
    heists.save(visit.db, heist, visit.now)
    for lock in locks.in_play(visit.db, visit.channel):
        if heist.solo and lock.heist == heist.id:
            if visit.user == heist.gm:
                record_final(visit, replace(lock, game=with_ending(lock.game, "abandoned")), events.Ended("abandoned"))
            else:
                record_final(visit, replace(lock, removed=True), events.Ruled("remove"))
    return Outcome(others=heist_cards(visit, heist), recap=recap(visit, heist))


def _card_lost(visit: Visit, lock: Lock) -> bool:
    return lock.message is None and visit.now - locks.touched(visit.db, lock.id) > POSTING_SECONDS


def _post_next(visit: Visit, heist: Heist) -> Outcome:
    (waiting,) = heists.waiting(visit.db, heist.id, limit=1)
    heists.delete_waiting(visit.db, waiting)
    spec, maker = waiting.row.spec, Maker(waiting.author, heist.place, heist.solo)
    if isinstance(spec.design, CombinationDesign) and makes.find(visit.db, maker, spec.design.make):
        # The make may have been re-keyed since the heist began, and then its new combination holds.
        spec = replace(spec, design=replace(spec.design, combination=None))
    return post(visit, spec, maker, replace(heist, waiting=heist.waiting - 1))[1]

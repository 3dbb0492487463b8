"""Saving one tap, a player's or a GM's, with all that follows from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.play import people
from bot.play.heists.loading import run_of
from bot.play.heists.progress import follow_tap
from bot.play.locks.makes import take_notes
from bot.play.locks.views import cards_of_player, picks_elsewhere, requests_of, view, wanted_dms
from bot.play.request import Outcome, Request
from bot.rules import events
from bot.rules.events import BaseEvent, Entry
from bot.rules.heist.state import Heist, after_tap, noise_in
from bot.rules.lock import Lock, Snapshot, with_ending
from bot.rules.status import OPENED
from bot.rules.thief import Kit, Thief
from bot.rules.views import Dm
from bot.store import heists, locks, log, plans


def record(
    request: Request,
    before: Lock,
    after: Lock,
    happened: Sequence[BaseEvent],
    thief: Thief | None = None,
    kit: Kit | None = None,
    *,
    favours: int = 0,
    loaded: Heist | None = None,
) -> Outcome:
    """`thief` is the player's as it was before the tap, and `kit` their picks after it. It spends `favours`.

    `loaded` is the lock's heist, if the caller has it as it is stored.
    """
    after = replace(after, revision=before.revision + 1, noise=before.noise + noise_in(happened))
    logged = list(happened)
    was = heist = running_heist(request, before, loaded)
    if was:
        heist, logged = after_tap(was, happened, removed=before.in_play and after.removed, watch=after.assists.watch)
        heist = replace(heist, favours_spent=heist.favours_spent + favours) if favours else heist
        after = replace(after, assists=after.assists.after(logged))
        if heist.stage != "running" and after.in_play:
            after = replace(after, game=with_ending(after.game, "abandoned"))
            logged.append(events.Ended("abandoned"))

    undo = Snapshot(
        before.game,
        before.holder,
        before.noise,
        before.removed,
        heist.noise - was.noise if heist and was else 0,
        assists=before.assists,
        favours=favours,
    )
    person, stamp = request.caller.person, None
    if thief:
        person, stamp = people.as_player(request, person, thief), f"{thief.id}:{thief.edits}"
        last = log.last_sheet(request.db, before.id, request.user)
        # The sheet that playing makes for someone who had none is no change.
        if last not in (None, stamp) and (thief.edits or last != "0:0"):
            logged.insert(0, events.SheetChanged(thief.sheet, thief.kit))
        if kit and kit != thief.kit:
            undo = replace(undo, thief=thief.id, kit_before=thief.kit, kit_after=kit)
    locks.save(request.db, after, request.now)
    log.append(request.db, after, Entry(person, tuple(logged)), None if after.solo else undo, stamp)
    if after.heist and after.game.public.ending in OPENED:
        _roll_loot(request, after.heist, after.id)
    others = take_notes(request, after)
    run, follows = None, Outcome()
    if was and heist:
        heist, run, follows = follow_tap(request, was, heist, before, after)
    if undo.thief:
        others += cards_of_player(request, request.user, picks_only=True, but=after.id)
        follows = replace(follows, cards=(*follows.cards, *picks_elsewhere(request, request.user, undo.thief)))
    others += follows.others

    held_by = replace(thief, kit=kit) if thief and kit and after.in_play and after.holder == request.user else None
    shown = view(request, after, run, heist=heist, held_by=held_by)
    rang = events.Alarm() in logged
    ended_alone = not was and any(isinstance(event, events.Ended) for event in logged)
    news = [Dm(after.gm, "ended", shown)] if ended_alone else []
    news += [Dm(after.gm, "alarm", shown, heist)] if rang else []
    ended_for_gm = heist and not heist.solo and before.in_play and not after.in_play
    if heist and ended_for_gm and (run or run_of(request, heist)).hangs_on_gm:
        news.append(Dm(after.gm, "needed", shown, heist))
    return replace(
        follows,
        lock=shown,
        cards=(*follows.cards, *requests_of(request, before, after)),
        others=tuple({other.id: other for other in others}.values()),
        alarm=heist if rang else None,
        letters=wanted_dms(request, after, *news),
    )


def _roll_loot(request: Request, heist: int, lock: int) -> None:
    row = plans.of_lock(request.db, lock)
    if row and (rolled := row.with_loot_rolled(request.dice)) != row:
        plans.save_row(request.db, heist, rolled)


def running_heist(request: Request, lock: Lock, loaded: Heist | None = None) -> Heist | None:
    heist = loaded or heists.load(request.db, lock.heist)
    return heist if heist and heist.stage == "running" else None

"""Saving one tap, a player's or a GM's, with all that follows from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.play.makes import take_notes
from bot.play.showing import heist_cards, letters, recap, view
from bot.play.visit import Outcome, Visit
from bot.rules import events
from bot.rules.events import Entry, Event, Person
from bot.rules.heist import Heist, hear, noise_in
from bot.rules.lock import Lock, Snapshot, with_ending
from bot.rules.thief import Kit, Thief
from bot.rules.views import Letter
from bot.store import heists, locks, log


def record(
    visit: Visit,
    before: Lock,
    after: Lock,
    happened: Sequence[Event],
    thief: Thief | None = None,
    kit: Kit | None = None,
) -> Outcome:
    """`thief` is the player's as it was before the tap, and `kit` their picks after it."""
    after = replace(after, revision=before.revision + 1, noise=before.noise + noise_in(happened))
    told = list(happened)
    was = heist = running_heist(visit, before)
    if was:
        heist, told = hear(was, happened, removed=before.in_play and after.removed)
        if heist.stage == "lost" and after.in_play:
            after = replace(after, game=with_ending(after.game, "abandoned"))
            told.append(events.Ended("abandoned"))
        if heist != was:
            heists.save(visit.db, heist, visit.now)

    undo = Snapshot(
        before.game, before.holder, before.noise, before.removed, heist.noise - was.noise if heist and was else 0
    )
    person, stamp = visit.caller.person, None
    if thief:
        person, stamp = Person(visit.user, thief.sheet.name or person.name), f"{thief.id}:{thief.edits}"
        last = log.last_sheet(visit.db, before.id, visit.user)
        # The sheet that playing makes for someone who had none is no change.
        if last not in (None, stamp) and (thief.edits or last != "0:0"):
            told.insert(0, events.SheetChanged(thief.sheet, thief.kit))
        if kit and kit != thief.kit:
            undo = replace(undo, thief=thief.id, kit_before=thief.kit, kit_after=kit)
    locks.save(visit.db, after, visit.now)
    log.append(visit.db, after, Entry(person, tuple(told)), None if after.solo else undo, stamp)
    others = take_notes(visit, after)
    if heist and heist != was:
        others += heist_cards(visit, heist, but=after.id)

    shown = view(visit, after)
    rang = events.Alarm() in told
    news = [Letter(after.gm, "ended", shown)] if any(isinstance(event, events.Ended) for event in told) else []
    news += [Letter(after.gm, "alarm", shown, heist)] if rang else []
    return Outcome(
        lock=shown,
        others=tuple({other.id: other for other in others}.values()),
        alarm=heist if rang else None,
        recap=recap(visit, heist) if heist and heist.stage != "running" else None,
        letters=letters(visit, after, *news),
    )


def record_final(visit: Visit, lock: Lock, *happened: Event) -> Lock:
    """Saves a change that Undo passes over."""
    lock = replace(lock, revision=lock.revision + 1)
    locks.save(visit.db, lock, visit.now)
    log.append(visit.db, lock, Entry(visit.caller.person, happened), None)
    return lock


def running_heist(visit: Visit, lock: Lock) -> Heist | None:
    heist = heists.load(visit.db, lock.heist)
    return heist if heist and heist.stage == "running" else None

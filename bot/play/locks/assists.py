"""Helping at a lock without taking it from its holder."""

from msgspec.structs import replace

from bot.play import dms, limits, people
from bot.play.locks.finding import Tapped, find
from bot.play.locks.recording import Tap, record
from bot.play.locks.results import Moved, Refused
from bot.play.locks.views import ask_view, view
from bot.play.request import Request
from bot.play.thieves import sheets
from bot.play.thieves.given import playing
from bot.rules import assists, events
from bot.rules.effects import PostCard, Repaint
from bot.rules.games import game_of
from bot.rules.lock import Lock, with_ending
from bot.rules.offers import Offers, offers
from bot.rules.refusals import BadOption, NeedsSkill, Refusal
from bot.rules.taps import Answer, Assist
from bot.rules.thief import Thief
from bot.rules.typed import Options, read_text
from bot.rules.views import AskView
from bot.store import asks, records, tallies
from bot.words import msg


def look(request: Request, lock_id: int) -> Offers:
    return _offers(request, find(request, Tapped(lock_id)))


def give(request: Request, lock_id: int, assist: Assist, form: Options) -> Moved | Refused | Offers:
    """If it is not on offer, nothing is spent, and this gives what is."""
    lock = find(request, Tapped(lock_id))
    offered = _offers(request, lock)
    if not offered.allows(assist):
        return offered
    limits.check_log(lock)
    if "skill" in form:
        sheets.set_skill(request, assists.FORCE_SKILL, form["skill"])
    thief, favours = playing(request, lock, request.user), int(offered.lock.running_heist is not None)
    match assist:
        case "hand":
            game, shown = game_of(lock.game).lend_hand(lock.game, offered.lock.game, request.dice)
            after = replace(lock, game=game, assists=replace(lock.assists, hand=True))
            tap = Tap(after, [events.LentHand(), *shown], thief, favours=favours)
        case "watch":
            after = replace(lock, assists=replace(lock.assists, watch=assists.WATCH))
            tap = Tap(after, [events.KeptWatch()], thief, favours=favours)
        case "force":
            try:
                tap = _force(request, lock, thief)
            except NeedsSkill as needs:
                return Refused(view(request, lock), needs)
        case "ask":
            tap = _ask(request, lock, thief, form)
    return Moved(view(request, record(request, lock, tap)))


def answer(request: Request, ask_id: int, given: Answer) -> AskView:
    """One that no longer waits is only shown as it stands."""
    ask = asks.load(request.db, ask_id)
    if ask is None:
        raise Refusal(msg("That request has been withdrawn, or has expired."))
    lock = find(request, Tapped(ask.lock))
    if not request.acts_for(lock.gm):
        raise Refusal(msg("Only this lock's GM, and their co-GMs, can answer a request."))
    request.owe(Repaint(ask.id, "ask"))
    if ask_view(ask, lock).state == "waiting":
        asks.set_state(request.db, ask.id, given)
        ask, ruled = replace(ask, state=given), events.Ruled(given, ask=ask.id)
        if given == "refuse":
            limits.check_log(lock)
            record(request, lock, Tap(lock, [ruled]))
        else:
            after = replace(lock, game=with_ending(lock.game, "open"))
            noise = [events.Noise(assists.LOUD_NOISE, "allowed")] if given == "allow loudly" else []
            record(request, lock, Tap(after, [ruled, *noise, events.Ended(after.game.public.ending or "open")]))
    return ask_view(ask, lock)


def _offers(request: Request, lock: Lock) -> Offers:
    asking = frozenset(ask.user for ask in asks.waiting(request.db, lock.id))
    return offers(view(request, lock), request.user, tallies.of_player(request.db, request.user, lock.id), asking)


def _force(request: Request, lock: Lock, thief: Thief) -> Tap:
    happened = assists.force(lock.spec.force or 0, thief, request.dice)
    after = replace(lock, game=with_ending(lock.game, "open")) if events.Ended("open") in happened else lock
    return Tap(after, happened, thief)


def _ask(request: Request, lock: Lock, thief: Thief, form: Options) -> Tap:
    text = read_text(form, "request", assists.ASK_LIMIT)
    if not text:
        raise BadOption("request", msg("That was left empty. Say what you do, such as: I cast Knock."))
    ask_id = records.next_id(request.db, "asks", request.caller.interaction)
    asks.add(request.db, ask_id, lock.id, people.as_player(request, request.caller.person, thief), text)
    request.owe(PostCard(ask_id, "ask"))
    dms.to_gm(request, lock, "asked", lock=lock.id, ask=ask_id)
    return Tap(lock, [events.Asked(ask_id, text)], thief)

"""What follows from a move: saving it with that move, and reading it back as it stands when it is delivered."""

from collections.abc import Iterator

from bot.play import public_cards
from bot.play.heists.loading import run_of
from bot.play.locks import views as lock_views
from bot.play.request import Outcome, Request
from bot.rules.effects import AlarmSounded, Begun, CardEffect, Finished, OwedEffect, PostCard, Repaint, Retire, SendDm
from bot.rules.events import Person
from bot.rules.views import Dm, Shown
from bot.store import asks, effects, heists, locks, names
from bot.store.effects import Owed

MOST_TRIES = 30
_FIRST_WAIT, _LONGEST_WAIT = 10, 3_600


def owe(request: Request, outcome: Outcome) -> list[Owed]:
    return [_add(request, effect) for effect in _effects(outcome, request.caller.has_bot)]


def _effects(outcome: Outcome, has_bot: bool) -> Iterator[OwedEffect]:
    """In the order in which the table should get them."""
    if outcome.lock and (outcome.stale or not outcome.refusal):
        yield Repaint(outcome.lock.id, or_post=not outcome.stale)
    if outcome.began:
        yield Begun(outcome.began.id)
    yield from outcome.news
    yield from (each for each in outcome.cards if isinstance(each, PostCard) or each.or_post)
    if outcome.posted:
        yield PostCard(outcome.posted.id)
    if outcome.alarm:
        yield AlarmSounded(outcome.alarm.id, outcome.alarm.noise)
    if outcome.recap:
        yield Finished(outcome.recap.heist.id)
    for dm in outcome.letters:
        yield SendDm(
            dm.to,
            dm.about,
            dm.view.id if dm.view else None,
            dm.heist.id if dm.heist else None,
            dm.ask.id if dm.ask else None,
            dm.by.id if dm.by else None,
        )
    if has_bot:
        yield from (Repaint(lock.id) for lock in outcome.others)
        yield from (each for each in outcome.cards if isinstance(each, Repaint) and not each.or_post)
    elif not (outcome.lock or outcome.posted or outcome.stale):
        # No card can be edited here, and an interaction has few follow-ups: the newest stands for them all.
        playable = [lock.id for lock in outcome.others if lock.in_play or lock.leads_on]
        yield from (Repaint(lock, or_post=True) for lock in sorted(playable)[-1:])
    elif outcome.lock and not (outcome.lock.in_play or outcome.lock.leads_on or outcome.posted):
        # In a chain only the newest card offers Leave, and an older lock's ending can be what earns it.
        yield from (Repaint(lock.id, or_post=True) for lock in outcome.others if lock.row.leave)


def _add(request: Request, effect: OwedEffect) -> Owed:
    due = request.now if request.caller.has_bot or isinstance(effect, SendDm) else None
    channel = (isinstance(effect, Repaint) and effect.channel) or request.channel
    return effects.add(request.db, request.caller.interaction, request.place, channel, effect, request.now, due)


def card_owed(request: Request, owing: Owed, effect: CardEffect) -> Shown | None:
    """None if it is gone, or another has delivered this meanwhile."""
    return public_cards.current(request, effect.kind, effect.of) if effects.still_stands(request.db, owing) else None


def dm_owed(request: Request, asked: SendDm) -> Dm | None:
    """None if it is no longer true, or no longer theirs to read."""
    heist = heists.load(request.db, asked.heist)
    if asked.by:
        by = Person(asked.by, names.own(request.db, request.place, asked.by))
        return Dm(asked.to, asked.about, by=by) if request.acts_for(asked.by, asked.to) else None
    if asked.about == "finished" and not (heist and heist.ending):
        return None
    if asked.about == "needed" and not (heist and heist.stage == "running" and run_of(request, heist).hangs_on_gm):
        return None
    if asked.lock is None:
        return Dm(asked.to, asked.about, None, heist) if heist or asked.heist is None else None
    lock = locks.load(request.db, asked.lock)
    if lock is None or not request.acts_for(lock.gm, asked.to) or (asked.about == "ended" and lock.in_play):
        return None
    view = lock_views.secrets(request, lock, asked.to) if asked.about == "posted" else lock_views.view(request, lock)
    ask = asks.load(request.db, asked.ask) if asked.ask else None
    if asked.ask and (ask is None or ask.state != "waiting"):
        return None
    return Dm(asked.to, asked.about, view, heist, lock_views.ask_view(ask, lock) if ask else None)


def card_posted(request: Request, shown: Shown, message: int, *, maybe_older: bool = False) -> None:
    """Its older card is then retired, and it is repainted if things moved on while it was on its way."""
    older, moved_on = public_cards.place(request, shown, message)
    if older and request.caller.has_bot:
        _add(request, Retire(shown.id, shown.kind, older))
    if request.caller.has_bot and (maybe_older or moved_on):
        _add(request, Repaint(shown.id, shown.kind))


def failed(request: Request, owing: Owed, *, may_pass: bool) -> None:
    """It is tried again at the next tap in its channel; and if the trouble may pass, after a growing wait too."""
    if owing.tries >= MOST_TRIES:
        effects.settle(request.db, [owing])
    else:
        wait = min(_LONGEST_WAIT, _FIRST_WAIT * 2**owing.tries)
        effects.put_off(request.db, owing, request.now + wait if may_pass else None)

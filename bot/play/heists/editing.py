"""The editor: opening a plan, and applying a form to it as it stands by then."""

from itertools import pairwise

from msgspec.structs import replace

from bot.files.heist_file import OUT_OF_REACH
from bot.files.settings import settings_of
from bot.play.heists import editing_rows, loading, planning
from bot.play.heists.editing_rows import Revised
from bot.play.locks.editing import edit_lock
from bot.play.locks.views import board_of, heist_cards, wanted_dms
from bot.play.request import Outcome, Request
from bot.rules.combination.difficulty import read_difficulty
from bot.rules.effects import AlarmCalledOff
from bot.rules.heist.editing import Edited, Filled, FormName, as_chain, as_routed, row_values, was_shown
from bot.rules.heist.plan import Rows, last_id, last_seen, unreachable, waiting, without, without_expired
from bot.rules.heist.state import Heist, read_heist_rule
from bot.rules.refusals import BadOption, Refusal
from bot.rules.typed import NAME_LIMIT, Options, listed, one_line, quoted, read_flag, read_text
from bot.rules.views import Dm, HeistPlan
from bot.store import heists, plans, refused_forms

_GONE = "That row has been dropped meanwhile."
_POSTED = "The crew has reached that row, so its route and kind are fixed, as are its rules from the first move."


def open_plan(request: Request) -> HeistPlan:
    """The channel's running heist, else the GM's draft, else a new one."""
    heist = in_hand(request)
    return planning.plan_of(request, heist) if heist else new_draft(request)


def in_hand(request: Request) -> Heist | None:
    """The heist that the caller runs or prepares here, as its GM or a co-GM."""
    drafts = sorted(heists.drafts(request.db, request.channel), key=lambda draft: draft.gm != request.user)
    found = (heists.running(request.db, request.channel), *drafts)
    return next((heist for heist in found if heist and planning.is_gm(request, heist)), None)


def has_draft(request: Request) -> bool:
    """One with rows, which a new draft would replace."""
    return any(draft.gm == request.user and draft.waiting for draft in heists.drafts(request.db, request.channel))


def new_draft(request: Request) -> HeistPlan:
    """It takes the place of any draft that the caller has here."""
    if request.caller.alone:
        raise Refusal("Here everything is solo, and a solo heist has no GM to plan it. Use /heist plan on a server.")
    return planning.save_draft(request, planning.read_draft({}, None, False, request.book))


def plan(request: Request, heist_id: int) -> HeistPlan:
    heist = planning.stored(request, heist_id)
    if not planning.is_gm(request, heist):
        raise Refusal("Only this heist's GM, and their co-GMs, can edit it.")
    if heist.stage not in ("draft", "running"):
        raise Refusal("That heist is over. Resume it to change it, or save it and start it again.")
    return planning.plan_of(request, heist)


def form_values(request: Request, heist_id: int, form: FormName, row_id: int) -> tuple[HeistPlan, Filled]:
    shown = plan(request, heist_id)
    values = _values(shown, form, row_id)
    if row_id and not values:
        raise Refusal(_GONE)
    return shown, Filled(form, row_id, values)


def kept_form(request: Request, heist_id: int, kept: int) -> tuple[HeistPlan, Filled, Options]:
    """The form as it would open now, and what was typed into it before."""
    typed = refused_forms.load(request.db, kept, request.user, heist_id)
    if typed is None:
        raise Refusal("That form is no longer kept. Open it afresh, and copy what you typed from above.")
    return *form_values(request, heist_id, typed.form, typed.row), typed.values


def submit(request: Request, heist_id: int, filled: Filled, marks: str) -> tuple[Edited, Outcome]:
    """Applies the fields that the GM changed. One that somebody else changed too, or that is too late, goes back."""
    before = plan(request, heist_id)
    now = _values(before, filled.form, filled.row)
    changed = {name: value for name, value in filled.values.items() if not was_shown(marks, name, value)}
    if filled.row and not now:
        return Edited(before, why=_GONE, returned=changed, applied=False), Outcome()
    changed = {name: value for name, value in changed.items() if one_line(value) != now.get(name, "")}
    clashes = {name: value for name, value in changed.items() if not was_shown(marks, name, now.get(name, ""))}
    agreed = {name: value for name, value in changed.items() if name not in clashes}
    row = next((row for row in before.rows if row.id == filled.row), None)
    on_lock, late = editing_rows.once_posted(request, row, agreed)
    fresh, of_lock = {name: value for name, value in agreed.items() if name not in on_lock | late}, Outcome()
    try:
        revised = _revised(request, before, replace(filled, values=fresh), now)
        _check_reach(revised.rows)
        editing_rows.settle_make(request, revised)
        if row and row.lock and on_lock:
            revised, of_lock = _edit_posted(request, revised, row.lock, on_lock)
    except BadOption as fault:
        kept = _keep(request, heist_id, replace(filled, values=changed))
        return Edited(before, filled.row, str(fault), changed, kept, applied=False), Outcome()
    after, outcome = _save(request, before.heist, revised.heist, revised.rows)
    if of_lock.lock:
        others = {each.id: each for each in (*of_lock.others, *outcome.others) if each.id != of_lock.lock.id}
        cards = tuple(dict.fromkeys((*of_lock.cards, *outcome.cards)))
        outcome = replace(outcome, lock=of_lock.lock, others=tuple(others.values()), cards=cards)
    edited = Edited(after, revised.row, cleared=revised.cleared, applied=bool(fresh or on_lock) or not changed)
    if late:
        edited = replace(edited, why=_POSTED, returned=late | clashes)
    elif clashes:
        kept = _keep(request, heist_id, replace(filled, values=clashes))
        edited = replace(edited, why=_clash_words(clashes, now), returned=clashes, kept=kept)
    return edited, outcome


def drop(request: Request, heist_id: int, row_id: int) -> tuple[HeistPlan, int, Outcome]:
    """Also gives the row that stood before it."""
    heist, rows = plan(request, heist_id).heist, plans.load(request.db, heist_id)
    if any(row.id == row_id and row.lock for row in rows):
        raise Refusal("The crew has reached that row, so it stays. Remove, on its card's GM panel, takes it away.")
    marked = replace(heist, last_row=last_id(rows, heist.last_row), last_seen=last_seen(rows, heist.last_seen))
    left, outcome = _save(request, heist, marked, without(rows, [row_id]))
    return left, next((before.id for before, row in pairwise(rows) if row.id == row_id), 0), outcome


def _values(shown: HeistPlan, form: FormName, row_id: int) -> dict[str, str]:
    if form in ("name", "settings"):
        return {"routed": "no", **settings_of(shown.heist)}
    return row_values(shown, row_id)


def _revised(request: Request, shown: HeistPlan, changed: Filled, now: Options) -> Revised:
    heist, rows = shown.heist, plans.load(request.db, shown.heist.id)
    if changed.row:
        return editing_rows.changed(request, shown, rows, changed, now)
    if changed.form not in ("name", "settings"):
        return editing_rows.added(request, shown, rows, changed)
    settings = {**now, **changed.values}
    routed, difficulty = read_flag(settings, "routed"), one_line(settings.get("difficulty", ""))
    if routed != heist.routed:
        if heist.stage != "draft":
            raise BadOption("routed", "The heist has begun, so whether it is a chain or routed is fixed.")
        rows = as_routed(rows) if routed else as_chain(rows)
    heist = replace(
        heist,
        name=read_text(settings, "name", NAME_LIMIT) or heist.name,
        difficulty=difficulty and read_difficulty(difficulty, request.book).write(),
        rule=read_heist_rule(settings),
        routed=routed,
    )
    return Revised(heist, rows)


def _edit_posted(request: Request, revised: Revised, lock: int, changes: Options) -> tuple[Revised, Outcome]:
    """Editing the lock saves its row too, and the plan that is about to be saved must keep that."""
    outcome, saved = edit_lock(request, lock, changes), plans.of_lock(request.db, lock)
    assert saved is not None
    rows = (replace(row, spec=saved.spec, author=saved.author) if row.lock == lock else row for row in revised.rows)
    return replace(revised, rows=tuple(rows)), outcome


def _check_reach(rows: Rows) -> None:
    if lost := unreachable(without_expired(rows)):
        raise BadOption("after", f"{quoted(lost[0].spec.name)}: {OUT_OF_REACH}")


def _clash_words(clashes: Options, now: Options) -> str:
    theirs = (
        "the route"
        if name in ("how", "after")
        else "the key"
        if name == "key"
        else f"{name} to {quoted(now.get(name, ''))}"
        for name in clashes
    )
    return (
        f"While your form was open, someone else changed {listed(dict.fromkeys(theirs), 'and')}. That stands for now."
    )


def _keep(request: Request, heist_id: int, filled: Filled) -> int:
    refused_forms.keep(request.db, request.caller.interaction, request.user, heist_id, filled, request.now)
    return request.caller.interaction


def _save(request: Request, was: Heist, heist: Heist, rows: Rows) -> tuple[HeistPlan, Outcome]:
    cards = heist_cards(request, was)
    rang, calmed = was.guards != "alarm" == heist.guards, was.guards == "alarm" != heist.guards
    heist = replace(heist, waiting=len(waiting(rows)), alarm_sounded=rang or (heist.alarm_sounded and not calmed))
    heist = replace(heist, unsaved=heist.stage == "draft")
    heists.save(request.db, heist, request.now)
    # A row that is open already has no opening left at which to roll new loot.
    rows = tuple(row.with_loot_rolled(request.dice) if row.lock else row for row in rows)
    plans.save(request.db, heist.id, tuple(replace(row, number=place) for place, row in enumerate(rows, 1)))
    if heist.stage == "draft":
        return planning.plan_of(request, heist), Outcome()
    loading.survey(request, heist)
    return planning.plan_of(request, heist), Outcome(
        # Where the bot can only answer, a repaint is a new message: a change to a secret must not send one.
        others=tuple(each for each in heist_cards(request, heist) if each not in cards),
        cards=board_of(heist),
        alarm=heist if rang else None,
        letters=wanted_dms(request, heist, Dm(heist.gm, "alarm", heist=heist)) if rang else (),
        news=(AlarmCalledOff(heist.id, heist.noise),) if calmed else (),
    )

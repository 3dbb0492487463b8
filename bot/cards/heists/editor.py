"""The editor's private cards: the plan, one row, and a form that came back."""

from collections.abc import Mapping

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.gms.secrets import design_lines
from bot.cards.heists.editor_forms import EXTRAS, typed_words
from bot.cards.heists.plan import gm_map, plan_heading, route_words, with_its_goal
from bot.cards.heists.words import GOAL, within
from bot.cards.parts import BLUE, ORANGE, Button, Card, Download, Menu, Part, Row, card, row
from bot.cards.text import clip, dotted, escape, length, lines, small, spoiler
from bot.rules.games import game_of
from bot.rules.heist.editing import Edited, FormName, listed_rows
from bot.rules.heist.plan import PlanRow
from bot.rules.heist.state import MOST_LOCKS
from bot.rules.rulebook import Rulebook
from bot.rules.typed import Options, listed
from bot.rules.views import HeistPlan

ROWS_A_PAGE = 10
_EMPTY = "Add the first lock or check. Rows come one after another, until you choose what one is after."
_NEW: dict[FormName, str] = {"combination": "+ Lock", "tumbler": "+ Tumblers", "check": "+ Check"}


def editor_card(plan: HeistPlan, near: int = 0, note: str | None = None) -> Card:
    """The page that has the row `near`."""
    heist, rows = plan.heist, listed_rows(with_its_goal(plan))
    numbers = {each.id: number for number, each in enumerate(rows, 1)}
    pages = [rows[first : first + ROWS_A_PAGE] for first in range(0, len(rows), ROWS_A_PAGE)]
    shown = pages[(numbers.get(near, 1) - 1) // ROWS_A_PAGE] if rows else ()
    names = {str(each.id): f"{numbers[each.id]}. {each.spec.name}" for each in shown}
    spans = {str(page[0].id): f"Rows {numbers[page[0].id]} to {numbers[page[-1].id]}" for page in pages}
    full = heist.posted + heist.waiting >= MOST_LOCKS
    return card(
        plan_heading(plan, "🛠️"),
        *gm_map(plan),
        lines(*(_row_line(each, numbers, heist.routed) for each in shown)) or _EMPTY,
        small(note or ("Changes reach the table at once." if heist.stage == "running" else "Kept as you go.")),
        Menu(ids.Editor(heist.id, "page"), "More rows", spans, str(shown[0].id)) if pages[1:] else None,
        Menu(ids.Editor(heist.id, "row"), "Change a row", names) if rows else None,
        row(*(Button(label, ids.OpenEditorForm(heist.id, form), "primary", full) for form, label in _NEW.items())),
        row(
            Button("Name", ids.OpenEditorForm(heist.id, "name")),
            Button("Settings", ids.OpenEditorForm(heist.id, "settings")),
            Button("Library", ids.Library()),
        ),
        row(
            Button("Begin", ids.Begin(heist.id), "success") if rows and heist.stage == "draft" else None,
            Button("Save", ids.SaveHeist(heist.id)) if rows else None,
            Button("New", ids.Editor(0, "new")) if rows and heist.stage == "draft" else None,
        ),
        colour=BLUE,
    )


def row_card(plan: HeistPlan, row_id: int, book: Rulebook, note: str | None = None) -> Card:
    """The plan instead, if that row is gone."""
    heist, rows = plan.heist, listed_rows(with_its_goal(plan))
    planned = next((each for each in rows if each.id == row_id), None)
    if planned is None:
        return editor_card(plan, note="That row has been dropped.")
    spec = planned.spec
    names = {each.id: f"{number}. {escape(clip(each.spec.name, 30))}" for number, each in enumerate(rows, 1)}
    secret = card_of(spec.design).planned_secret(spec.design)
    texts = {"Seen": spec.description, "Inside": spec.inside, "Loot": planned.loot, "Notes": spec.notes}
    return card(
        lines(
            f"### {names[row_id].partition(' ')[0]} {escape(spec.name)}{f' {GOAL}' * planned.goal}",
            *map(small, design_lines(spec, book)),
            spoiler(secret) if secret else None,
            _route_in_full(planned, names) if heist.routed else None,
            f"**Key** in {names[planned.key]}" if planned.key and planned.key in names else None,
            f"**Force** DC {spec.force}" if spec.force else None,
            *(f"**{label}** {escape(clip(text, 200))}" for label, text in texts.items() if text),
            small("The crew has reached it.") if planned.lock else None,
            small(note or ""),
        ),
        *_row_buttons(plan, planned, alone=len(rows) == 1),
        colour=BLUE,
    )


def confirm_drop(plan: HeistPlan, row_id: int) -> Card:
    heist, rows = plan.heist, listed_rows(plan)
    planned = next((each for each in rows if each.id == row_id), None)
    if planned is None:
        return editor_card(plan, note="That row has been dropped.")
    words = lines(
        f"Drop {escape(planned.spec.name)}?",
        "The rows behind it take over its route."
        if any(row_id in group for each in rows for group in each.after)
        else None,
        "The key that it holds goes with it." if any(each.key == row_id for each in rows) else None,
        "It is the only goal. Until you mark another, under Basics, the heist can't be won."
        if heist.stage == "running" and [each.id for each in rows if each.goal] == [row_id]
        else None,
    )
    yes = Button("Yes, drop it", ids.Editor(heist.id, "drop", row_id), "danger")
    return card(words, row(yes, Button("Cancel", ids.Editor(heist.id, "row", row_id))), colour=BLUE)


def confirm_new() -> Card:
    yes = Button("Yes, start over", ids.Editor(0, "anew"), "danger")
    words = "Start a new heist? It replaces your draft in this channel, so save that first if you want to keep it."
    return card(words, row(yes, Button("Cancel", ids.Cancel())))


def returns_to_plan(edited: Edited, form: FormName) -> bool:
    return not edited.why and form in (*_NEW, "name", "settings", "place")


def after_form(edited: Edited, book: Rulebook) -> Card:
    """Its row, or what was typed and why it came back."""
    plan = edited.plan
    if edited.why:
        heist = plan.heist.id
        done = "The rest was applied." if edited.applied else "Nothing was changed."
        again = Button("Fix it", ids.Editor(heist, "again", edited.kept), "primary") if edited.kept else None
        back = Button("Back", ids.Editor(heist, "row" if edited.row else "page", edited.row))
        words = f"⚠️ {escape(clip(edited.why, 500))} {done}"
        return card(words, *_typed(edited.returned), row(again, back), colour=ORANGE)
    note = f"Its {listed(edited.cleared, 'and')} did not suit that difficulty, and went." if edited.cleared else None
    return row_card(plan, edited.row, book, note)


def typed_card(values: Options) -> Card | None:
    """For a form that can't be opened again."""
    parts = _typed(values)
    return card(*parts) if parts else None


def _typed(values: Options) -> list[Part]:
    """In a code block, to be copied."""
    text = typed_words(values)
    safe = text.replace("``", "`\u200b`\u200b").replace("@", "@\u200b")
    if length(safe) > 2_600:
        return ["What you typed:", Download("typed.txt", text.encode(errors="replace"))]
    return [f"What you typed:\n```\n{safe}\n```"] if text else []


def _row_line(planned: PlanRow, numbers: Mapping[int, int], routed: bool) -> str:
    spec = planned.spec
    facts = dotted(
        escape(card_of(spec.design).way_words(spec.design)),
        "reached" if planned.lock else route_words(planned, numbers).lower() if routed else None,
        f"key in {numbers[planned.key]}" if planned.key and planned.key in numbers else None,
        escape(clip(planned.loot, 16)),
    )
    return lines(f"**{numbers[planned.id]}. {escape(clip(spec.name, 30))}**{f' {GOAL}' * planned.goal}", small(facts))


def _route_in_full(planned: PlanRow, names: Mapping[int, str]) -> str:
    if not planned.after:
        return "**Waits** until you post it" if planned.by_gm else "**A way in**"
    groups = [" *and* ".join(names.get(each, "?") for each in group) for group in planned.after]
    whole = ", *or* ".join(groups)
    named = list(dict.fromkeys(names.get(each, "?") for group in planned.after for each in group))
    return f"**After** {whole}" if length(whole) <= 600 else f"**After** some or all of {within(named, 500)}"


def _row_buttons(plan: HeistPlan, planned: PlanRow, *, alone: bool) -> list[Row | None]:
    heist, is_lock, waits = plan.heist, planned.spec.is_lock, planned.lock is None
    offered: dict[FormName, tuple[str, bool]] = {
        "basics": ("Basics", True),
        "rules": ("Rules", waits and is_lock),
        "extras": (EXTRAS.get(game_of(planned.spec.design).name, ""), waits and is_lock),
        "text": ("Text", True),
        "route": ("Route", waits and (heist.routed or heist.stage == "draft")),
        "key": ("Key", is_lock and not alone),
        "also": ("Extra route", waits and bool(planned.after)),
        "place": ("Move", waits and not alone),
    }
    buttons = [
        Button(label, ids.OpenEditorForm(heist.id, form, planned.id), "primary")
        for form, (label, on) in offered.items()
        if on
    ]
    if planned.lock:
        buttons.append(Button("Edit lock", ids.EditLock(planned.lock), "primary"))
    last = (
        Button("GM panel", ids.OpenPanel(planned.lock))
        if planned.lock
        else Button("Drop", ids.Editor(heist.id, "ask", planned.id))
    )
    threes = (row(*buttons[first : first + 3]) for first in range(0, len(buttons), 3))
    return [*threes, row(Button("Back", ids.Editor(heist.id, "page", planned.id)), last)]

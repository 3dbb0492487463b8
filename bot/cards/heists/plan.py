"""Preparing a heist, in private: the preview, and adding rows."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.gms.secrets import design_lines
from bot.cards.heists.board import map_parts
from bot.cards.heists.odds import forecast_lines
from bot.cards.heists.words import GOAL
from bot.cards.pages import turners
from bot.cards.parts import BLUE, Button, Card, Download, Field, Form, Menu, Part, card, row
from bot.cards.text import clip, counted, dotted, escape, escape_sentence, length, lines, small, spoiler
from bot.rules.heist.editing import listed_rows
from bot.rules.heist.plan import PlanRow, with_goal
from bot.rules.heist.run import Run
from bot.rules.heist.state import Heist
from bot.rules.heist.views import whole_spots
from bot.rules.rulebook import Rulebook
from bot.rules.views import HeistPlan

_PLANNED_A_PAGE = 5


def plan_card(plan: HeistPlan, book: Rulebook, page: int = 0) -> Card:
    """Working out odds takes a moment for each lock, so only one page's are."""
    heist, plan = plan.heist, with_its_goal(plan)
    rows = listed_rows(plan) if plan.rows else tuple(PlanRow(0, spec, id_) for id_, spec in enumerate(plan.specs, 1))
    to_come = [
        (number, each) for number, each in enumerate(rows, 1 if plan.rows else heist.posted + 1) if each.lock is None
    ]
    pages = max(1, -(-len(to_come) // _PLANNED_A_PAGE))
    page = max(1, min(page, pages))
    shown = to_come[(page - 1) * _PLANNED_A_PAGE : page * _PLANNED_A_PAGE]
    postable = {str(each.id): f"{number}. {each.spec.name}" for number, each in shown}
    numbers = {each.id: number for number, each in enumerate(rows, 1)}
    return card(
        lines(plan_heading(plan, "🔑"), _warnings(heist) if page == 1 else None),
        f"> {escape(heist.blurb)}" if heist.blurb and page == 1 else None,
        *gm_map(plan),
        *(_planned(number, each, numbers, heist, book) for number, each in shown),
        small(dotted("Only you see this", f"Page {page} of {pages}" if pages > 1 else None)),
        Menu(ids.PostRow(heist.id), "Post a row now", postable)
        if heist.routed and heist.stage == "running" and shown
        else None,
        row(
            Button("Begin", ids.Begin(heist.id), "success") if heist.stage == "draft" else None,
            Button("Edit", ids.Editor(heist.id)) if heist.stage in ("draft", "running") else None,
            Button("Save", ids.SaveHeist(heist.id)),
        ),
        row(*turners(ids.Page("plan", heist.id), page, pages)),
        colour=BLUE,
    )


def plan_heading(plan: HeistPlan, icon: str) -> str:
    """Of the preview and the editor: a line for each thing that is said of the heist as a whole."""
    heist = plan.heist
    return lines(
        f"### {icon} {escape(heist.name)}",
        small(dotted(f"{counted(len(plan.specs), 'row' if heist.routed else 'lock')} to come", *_rule_words(heist))),
        forecast_lines(plan.forecast, begun=heist.stage != "draft") if plan.forecast else None,
    )


def with_its_goal(plan: HeistPlan) -> HeistPlan:
    """A routed draft shows the goal that Begin would give it."""
    return replace(plan, rows=with_goal(plan.rows)) if plan.heist.stage == "draft" and plan.heist.routed else plan


def gm_map(plan: HeistPlan) -> tuple[Part, ...]:
    if not (plan.heist.routed and plan.pictures and listed_rows(plan)):
        return ()
    return map_parts(whole_spots(Run(plan.heist, with_its_goal(plan).rows, plan.statuses)))


def begun_card(heist: Heist) -> Card:
    how = "Your new locks join it" if not heist.solo else "It has no GM, so its secrets are kept from you too"
    empty = (
        " It has no locks yet: paste some in with `/heist add`, then use `/heist next`." if not heist.waiting else ""
    )
    edit = None if heist.solo else row(Button("Edit", ids.Editor(heist.id)))
    return card(lines(f"{escape(heist.name)} has begun. {how}.{empty}", _warnings(heist)), edit)


def added_card(plan: HeistPlan, book: Rulebook) -> Card:
    note = "Added. Next lock, or `/heist next`, brings each one on."
    if plan.heist.routed:
        note = "Added. Each becomes a way once the crew has passed what it is after."
    if plan.heist.solo:
        return card(lines(note, _warnings(plan.heist)))
    return plan_card(plan, book).plus(note)


def rows_form(heist: Heist) -> Form:
    example = "name, difficulty, tumblers\nCellar door, DC 15,\nStrongbox, , 5"
    hint = "A row of column names, then one lock a row. Or copy cells from a spreadsheet."
    rows = Field("rows", "Locks", hint, example=example, paragraph=True)
    file = Field("file", "Or a file", "A workbook, CSV, Markdown, or a dungeon from donjon", upload=True)
    return Form(ids.RowsForm(heist.id), "Add locks to the heist", (rows, file))


def rows_returned(text: str) -> Card:
    """In a code block, to be copied back into the form."""
    safe = text.replace("``", "`\u200b`\u200b").replace("@", "@\u200b")
    if length(safe) > 3_900:
        return card("Your rows, so that you can paste them again:", Download("rows.csv", text.encode(errors="replace")))
    return card(f"Your rows, so that you can paste them again:\n```\n{safe}\n```")


def _warnings(heist: Heist) -> str:
    return lines(
        *(f"⚠️ {escape_sentence(warning)}" for warning in heist.warnings),
        *(small(escape_sentence(remark)) for remark in heist.remarks),
    )


def _rule_words(heist: Heist) -> tuple[str, ...]:
    rule = heist.rule
    return (
        f"alarm at {rule.alarm}",
        counted(rule.favours, "favour"),
        "mistakes are heard" if rule.heard == "mistakes" else "only traps are heard",
        "you set the pace" if rule.pace == "gm" else "players set the pace",
    )


def _planned(number: int, planned: PlanRow, numbers: Mapping[int, int], heist: Heist, book: Rulebook) -> str:
    spec = planned.spec
    secret = card_of(spec.design).planned_secret(spec.design)
    inside = f"they find: {escape(clip(spec.inside, 30))}" if spec.inside else None
    secrets = dotted(secret, inside, f"loot: {escape(clip(planned.loot, 20))}" if planned.loot else None)
    key = f"key in {numbers[planned.key]}" if planned.key and planned.key in numbers else None
    force = f"force DC {spec.force}" if spec.force else None
    return lines(
        f"**{number}. {escape(clip(spec.name, 40))}**{f' {GOAL}' * planned.goal}",
        small(dotted(route_words(planned, numbers) if heist.routed else None, key, force)),
        *map(small, design_lines(spec, book)),
        spoiler(secrets) if secrets else None,
    )


def route_words(planned: PlanRow, numbers: Mapping[int, int]) -> str:
    """By the rows' numbers, which the map shows too."""
    groups = (" and ".join(str(numbers.get(each, "?")) for each in group) for group in planned.after)
    return (
        "Waits for you" if planned.by_gm else clip(f"After {' or '.join(groups)}", 40) if planned.after else "A way in"
    )

"""A heist's messages: the GM's preview, its opening, the alarm and the recap."""

from bot.cards import ids
from bot.cards.combination_words import spelled
from bot.cards.gm_cards import design_lines, traps_words
from bot.cards.lock_card import LOOKS, meter
from bot.cards.pages import paged
from bot.cards.parts import BLUE, GOLD, GREEN, GREY, RED, Button, Card, Download, Field, Form, card, row
from bot.cards.story import as_file, status_word
from bot.cards.text import (
    clip,
    commas,
    counted,
    dotted,
    escape,
    length,
    lines,
    mention,
    name_of,
    signed,
    small,
    spoiler,
)
from bot.cards.thief_cards import sheet_words
from bot.rules import events
from bot.rules.events import Person
from bot.rules.heist import JAM_NOISE, SNAP_NOISE, Heist
from bot.rules.heist_file import write_heist
from bot.rules.recap import LockStory, Recap, Tally, tallies
from bot.rules.rulebook import Rulebook
from bot.rules.spec import CombinationDesign, LockSpec
from bot.rules.views import HeistPlan

_PLANNED_A_PAGE = 5
_VERDICTS = {
    "running": ("🕯️", "under way", GOLD),
    "won": ("🏆", "won! In and out, and no alarm", GREEN),
    "lost": ("⛓️", "lost", RED),
    "ended": ("📜", "over", GREY),
}


def plan_card(plan: HeistPlan, book: Rulebook, page: int = 0) -> Card:
    """Working out odds takes a moment for each lock, so only one page's are."""
    heist = plan.heist
    pages = max(1, -(-len(plan.specs) // _PLANNED_A_PAGE))
    page = max(1, min(page, pages))
    first = (page - 1) * _PLANNED_A_PAGE
    shown = enumerate(plan.specs[first : first + _PLANNED_A_PAGE], heist.posted + first + 1)
    return card(
        lines(
            f"### 🔑 {escape(heist.name)}",
            dotted(f"{counted(heist.waiting, 'lock')} to come", *_rule_words(heist)),
            *(f"⚠️ {escape(warning)}" for warning in heist.warnings if page == 1),
        ),
        *(_planned(number, spec, book) for number, spec in shown),
        small(dotted("Only you see this", f"Page {page} of {pages}" if pages > 1 else None)),
        row(
            Button("Begin", ids.Begin(heist.id), "success") if heist.stage == "draft" else None,
            Button("Back", ids.Page("plan", heist.id, page - 1), disabled=page == 1) if pages > 1 else None,
            Button("More", ids.Page("plan", heist.id, page + 1), disabled=page == pages) if pages > 1 else None,
        ),
        colour=BLUE,
    )


def begun_card(heist: Heist) -> Card:
    how = "Your new locks join it" if not heist.solo else "It has no GM, so its secrets are kept from you too"
    empty = (
        " It has no locks yet: paste some in with `/heist add`, then use `/heist next`." if not heist.waiting else ""
    )
    return card(
        lines(f"{escape(heist.name)} has begun. {how}.{empty}", *(f"⚠️ {escape(each)}" for each in heist.warnings))
    )


def added_card(plan: HeistPlan, book: Rulebook) -> Card:
    note = "Added. Next lock, or `/heist next`, brings each one on."
    if plan.heist.solo:
        return card(lines(note, *(f"⚠️ {escape(warning)}" for warning in plan.heist.warnings)))
    return plan_card(plan, book).plus(note)


def opening_card(heist: Heist, book: Rulebook) -> Card:
    sample = book.samples.get(heist.sample)
    loud = f"A jam adds {JAM_NOISE} noise, a snapped pick {SNAP_NOISE}, and traps may add more."
    goal = "Open the last lock before the noise reaches" if heist.solo else "The alarm sounds when the noise reaches"
    return card(
        lines(f"### 🕯️ {escape(heist.name)}", f"> {escape(sample.blurb)}" if sample and sample.blurb else None),
        lines(
            f"{goal} {heist.rule.alarm}. {loud if heist.rule.heard == 'mistakes' else 'Only traps make noise.'}",
            small("A solo heist" if heist.solo else f"GM {mention(heist.gm)}"),
        ),
        f"Made for {escape(sample.thief.name)}: {sheet_words(sample.thief, book)}, {counted(sample.picks, 'pick')}."
        if sample
        else None,
        row(Button(f"Play as {sample.thief.name}", ids.Adopt(heist.sample), "primary")) if sample else None,
        colour=GOLD,
    )


def alarm_card(heist: Heist) -> Card:
    follows = "The heist is lost." if heist.solo else f"{mention(heist.gm)} decides what happens now."
    return card(lines("## 🚨 The alarm sounds!", f"The noise has reached {heist.noise}. {follows}"), colour=RED)


def noise_card(heist: Heist, change: int, reason: str) -> Card:
    words = f"The GM changes the noise by {signed(change)}" + (f": {escape(reason)}" if reason else ".")
    return card(lines(words, meter(heist)), colour=GOLD)


def recap_card(recap: Recap, page: int = 0) -> Card:
    """Also the status of a heist that is still running."""
    heist = recap.heist
    icon, verdict, colour = _VERDICTS[heist.stage]
    opened = sum(lock.status == "open" for lock in recap.locks)
    players = [_tally(person, tally) for person, tally in tallies(recap.locks)]
    text, turners = paged([*players, *map(_lock_line, recap.locks)], ids.Page("recap", heist.id, page))
    if turners and not page:
        turners = row(
            Button("Read it all", ids.Page("recap", heist.id))
        )  # Privately, so that nobody turns others' pages.
    return card(
        lines(
            f"### {icon} {escape(heist.name)}",
            f"The heist is {verdict}. {opened} of {counted(len(recap.locks), 'lock')} opened.",
            meter(heist),
            "The alarm did sound." if heist.alarm_sounded and heist.guards != "alarm" else None,
        ),
        text,
        turners,
        colour=colour,
    )


def export_card(specs: list[LockSpec], recap: Recap) -> Card:
    heist = recap.heist
    story = [heist.name, f"Noise {heist.noise} of {heist.rule.alarm}"]
    for lock in recap.locks:
        story += ["", f"== {lock.name}: {_outcome(lock)} ==", *as_file(lock.entries, lock.theme)]
    options = f"`alarm: {heist.rule.alarm}` `noise: {heist.rule.heard}` `pace: {heist.rule.pace}`"
    words = f"To run it again, give this file to `/heist start` with {options}."
    if heist.solo:
        words += " A solo heist's file has only the locks that have ended, and none of their unearned secrets."
    return card(words, Download("heist.csv", write_heist(specs)), Download("log.txt", "\n".join([*story, ""]).encode()))


def rows_form(heist: Heist) -> Form:
    example = "name, difficulty, tumblers\nCellar door, DC 15,\nStrongbox, , 5"
    hint = "A row of column names, then one lock a row. Or copy cells from a spreadsheet."
    rows = Field("rows", "Locks", hint, example=example, required=True, paragraph=True)
    return Form(ids.RowsForm(heist.id), "Add locks to the heist", (rows,))


def rows_returned(text: str) -> Card:
    """In a code block, to be copied back into the form."""
    safe = text.replace("``", "`\u200b`\u200b").replace("@", "@\u200b")
    if length(safe) > 3_900:
        return card("Your rows, to mend and paste again:", Download("rows.csv", text.encode(errors="replace")))
    return card(f"Your rows, to mend and paste again:\n```\n{safe}\n```")


def _rule_words(heist: Heist) -> tuple[str, ...]:
    rule = heist.rule
    return (
        f"alarm at {rule.alarm}",
        "mistakes are heard" if rule.heard == "mistakes" else "only traps are heard",
        "you set the pace" if rule.pace == "gm" else "players set the pace",
    )


def _planned(number: int, spec: LockSpec, book: Rulebook) -> str:
    design = spec.design
    if isinstance(design, CombinationDesign):
        secret = spelled(design.combination, design.theme) if design.combination else ""
    else:
        secret = clip(traps_words(design.map.cubes, design.map.traps), 70) if design.map else ""
    inside = f"inside: {escape(clip(spec.inside, 30))}" if spec.inside else None
    secrets = dotted(secret, inside)
    return lines(
        f"**{number}. {escape(clip(spec.name, 40))}**",
        *map(small, design_lines(spec, book)),
        spoiler(secrets) if secrets else None,
    )


def _outcome(lock: LockStory) -> str:
    return "Removed" if lock.removed else status_word(lock.status, lock.theme)


def _lock_line(lock: LockStory) -> str:
    outcome = _outcome(lock).lower()
    if lock.status == "open" and (entry := lock.ended_by):
        outcome = f"opened by {'the GM' if isinstance(entry.events[0], events.Ruled) else escape(name_of(entry.by))}"
    return f"{'✖️' if lock.removed else LOOKS[lock.status][0]} {escape(lock.name)}: {outcome}"


def _tally(person: Person, tally: Tally) -> str:
    facts = (
        (tally.errors, counted(tally.errors, "slip")),
        (tally.traps_disarmed, f"{counted(tally.traps_disarmed, 'trap')} disarmed"),
        (tally.traps_sprung, f"{counted(tally.traps_sprung, 'trap')} sprung"),
        (tally.picks_lost, f"{counted(tally.picks_lost, 'pick')} lost"),
        (tally.damage, f"{tally.damage} damage taken"),
    )
    return f"🥷 {escape(name_of(person))}: {commas(words for count, words in facts if count) or 'not a scratch'}"

"""A thief's sheet, its private panel and its forms."""

from bot.cards import ids
from bot.cards.parts import GOLD, Button, Card, Field, Form, Menu, card, row
from bot.cards.text import commas, counted, dotted, escape, lines, named, signed, small
from bot.cards.thieves.picks import pick_menu, wear_words
from bot.rules.combination.kinds import CombinationRule, Dc
from bot.rules.rulebook import Rulebook
from bot.rules.sheets import FROM_NUMBERS, write_sheet, write_skills
from bot.rules.thief import GRADES, TOP_BONUS, Grade, Sheet, Thief
from bot.rules.views import Roster

LABELS = {
    "name": "Name",
    "modifier": "Thieves' tools bonus",
    "level": "Thief level",
    "rank": "Rank",
    "bonus": "Tumbler bonus",
    **{str(grade): f"{grade.capitalize()} picks" for grade in GRADES},
}
"""What the forms call each option."""
RESTOCKED = "Restocked: all your picks are fresh."
SAME_COUNTS = "You have those picks already, so nothing changed. **Restock** swaps worn ones for fresh."
_GRADE_HINTS = {
    "cheap": "Wear out quickly.",
    "standard": "The usual kind.",
    "fine": "Last longer, and help on big locks.",
}


def sheet_words(sheet: Sheet, book: Rulebook) -> str:
    facts = (
        None if sheet.modifier is None else f"tools {signed(sheet.modifier)}",
        None if sheet.level is None else f"level {sheet.level}",
        "reliable" if sheet.reliable else None,
        book.rank_of(sheet).name,
    )
    return commas(filter(None, facts))


def sheet_card(roster: Roster, book: Rulebook, player_name: str = "") -> Card:
    """Another player's, to look at."""
    return card(_sheet(roster, book), small(f"Played by {named(roster.player, player_name)}"), colour=GOLD)


def thief_panel(roster: Roster, book: Rulebook, note: str | None = None) -> Card:
    thief = roster.active
    others = {str(each.id): each.name for each in roster.thieves}
    return card(
        note,
        _sheet(roster, book),
        Menu(ids.Sheets("use"), "Choose your thief here", others, str(thief.id)) if len(others) > 1 else None,
        pick_menu(thief.kit, ids.Sheets("hand", thief.id)),
        row(
            Button("Sheet", ids.Sheets("sheet", thief.id), "primary"),
            Button("Skills", ids.Sheets("skills", thief.id), "primary"),
        ),
        row(
            Button("Picks", ids.Sheets("kit", thief.id), "primary"),
            Button("Restock", ids.Sheets("restock", thief.id), "primary"),
        ),
        row(Button("New thief", ids.Sheets("new")), Button("Delete", ids.Sheets("ask", thief.id)))
        if thief.id
        else None,
        row(Button("Help", ids.Help()), Button("Privacy", ids.Privacy("about"))),
        colour=GOLD,
    )


def given_panel(roster: Roster, book: Rulebook) -> Card:
    """The player's copy of a heist's thief."""
    note = "You play this thief in this heist alone. Their numbers and picks can't be changed, and your own are kept."
    buttons = row(Button("My own thieves", ids.Sheets("back")), Button("Help", ids.Help()))
    return card(_sheet(roster, book), small(note), buttons, colour=GOLD)


def skills_form(thief: Thief) -> Form:
    hint, example = "One to a line. A check asks for any that it needs.", "Athletics +3\nStealth +5"
    skills = Field("skills", "Bonuses for checks", hint, write_skills(thief.sheet), example, paragraph=True)
    talent = "On a lock's DC or test, your d20 never counts as under 10."
    reliable = Field("reliable", "Reliable", talent, "Yes" if thief.sheet.reliable else "No", choices=("No", "Yes"))
    return Form(ids.SkillsForm(thief.id), "Your skills", (skills, reliable))


def confirm_delete(thief: Thief) -> Card:
    yes = Button("Yes, delete", ids.Sheets("delete", thief.id), "danger")
    return card(f"Delete {escape(thief.name)}, with their picks?", row(yes, Button("Cancel", ids.Sheets("back"))))


def sheet_form(thief: Thief | None, book: Rulebook) -> Form:
    """None for a new thief."""
    sheet = thief.sheet if thief else Sheet()
    now = write_sheet(sheet)
    fields = (
        Field("name", LABELS["name"], value=sheet.name, required=thief is None),
        Field(
            "modifier",
            LABELS["modifier"],
            "For 5e locks: Dex + proficiency, not a roll",
            now.get("modifier", ""),
        ),
        Field("level", LABELS["level"], "For B/X locks", now.get("level", "")),
        Field(
            "rank",
            LABELS["rank"],
            "For tumbler locks",
            FROM_NUMBERS if sheet.rank is None else book.rank_of(sheet).name,
            # A menu holds 25. If the ranks fill it, choosing none does the same.
            choices=(FROM_NUMBERS, *(rank.name for rank in book.ranks))[-25:],
        ),
        Field("bonus", LABELS["bonus"], f"0 to {TOP_BONUS}; empty for your rank's", now.get("bonus", "")),
    )
    return Form(
        ids.SheetForm(thief.id if thief else 0, int(thief is None)), "Your thief" if thief else "A new thief", fields
    )


def kit_form(thief: Thief) -> Form:
    counts = [thief.kit.picks(grade).count for grade in GRADES]
    fields = tuple(
        Field(
            grade,
            LABELS[grade],
            f"{_GRADE_HINTS[grade]} Change the count and they are all fresh.",
            str(count),
        )
        for grade, count in zip(GRADES, counts, strict=True)
    )
    return Form(ids.KitForm(thief.id, *counts), "Your picks", fields)


def _sheet(roster: Roster, book: Rulebook) -> str:
    thief = roster.active
    sheet, skill = thief.sheet, book.skill(thief.sheet, "standard")
    earned = " (from the numbers)" if sheet.rank is None and skill.rank != book.ranks[0].name else ""
    return lines(
        f"### 🥷 {escape(thief.name) if thief.id or thief.heist else 'No sheet yet'}",
        None if thief.id or thief.heist else "None is needed to play: a lock asks for any number that it needs.",
        _fifth_edition(sheet, book),
        _by_level(sheet, book),
        f"**Skills** {escape(commas(write_skills(sheet).splitlines()))}" if sheet.skills else None,
        f"**Tumblers** {skill.rank}, {signed(skill.bonus)}{earned}. A worn-out pick snaps on 1 in {skill.break_die}.",
        "**Picks** " + (dotted(*(_picks(thief, grade, book) for grade in thief.kit.stocked)) or "none"),
    )


def _fifth_edition(sheet: Sheet, book: Rulebook) -> str | None:
    if sheet.modifier is None:
        return "**5e** reliable, with no tools bonus yet" if sheet.reliable else None
    rules = {name: CombinationRule(Dc(dc)).for_thief(sheet) for name, dc in book.ladder.named_dcs.items()}
    line = (f"{name.capitalize()} {rule.difficulty.rung(rule, sheet.modifier, book)}" for name, rule in rules.items())
    return f"**5e** {signed(sheet.modifier)}{', reliable' * sheet.reliable}: {commas(line)}"


def _by_level(sheet: Sheet, book: Rulebook) -> str | None:
    if sheet.level is None:
        return None
    level = book.level(sheet.level)
    d100 = f", or d100 against {level.percent}%" if sheet.level >= book.ladder.d100_from_level else ""
    return f"**B/X** level {sheet.level}: version {level.version}{d100}"


def _picks(thief: Thief, grade: Grade, book: Rulebook) -> str:
    picks = thief.kit.picks(grade)
    facts = (
        "in hand" if grade == thief.kit.in_hand and len(thief.kit.stocked) > 1 else None,
        f"{'one is ' * (picks.count > 1)}{wear_words(picks, book.skill(thief.sheet, grade))}"
        if picks.wear
        else "fresh",
    )
    return f"{counted(picks.count, f'{grade} pick')} ({commas(filter(None, facts))})"

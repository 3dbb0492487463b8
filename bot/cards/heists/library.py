"""A GM's saved heists, in private."""

from collections.abc import Sequence

from bot.cards import ids
from bot.cards.heists.words import within
from bot.cards.parts import BLUE, Button, Card, Download, Field, Form, Menu, card, row
from bot.cards.text import clip, counted, dotted, escape, lines, small
from bot.files.heist_file import write_plan
from bot.files.settings import opening_lines
from bot.rules.heist.saved import LibraryEntry, SavedHeist
from bot.rules.heist.state import UNNAMED, Heist
from bot.rules.typed import NAME_LIMIT

_A_PAGE = 25


def library_card(entries: Sequence[LibraryEntry], page: int = 0, note: str | None = None) -> Card:
    new = Button("Plan a new heist", ids.Editor(0, "new"))
    if not entries:
        return card(
            lines(note, "You have no saved heists. **Save**, in `/heist plan`, keeps one for any server."), row(new)
        )
    first = _A_PAGE if page and entries[_A_PAGE:] else 0
    shown = entries[first : first + _A_PAGE]
    names, sizes = (
        {str(each.id): each.name for each in shown},
        {str(each.id): counted(each.size, "row") for each in shown},
    )
    turn = Button("Newer", ids.Library("page", 0)) if first else Button("Older", ids.Library("page", 1))
    return card(
        lines("### 📚 Your saved heists", *(f"- {escape(clip(each.name, 40))}" for each in shown), small(note or "")),
        Menu(ids.Library("show"), "Start, export or delete one", names, hints=sizes),
        row(turn if entries[_A_PAGE:] else None, new),
        colour=BLUE,
    )


def entry_card(entry: LibraryEntry, saved: SavedHeist, replaces_draft: bool) -> Card:
    shape = "routed" if "routed" in saved.settings else "a chain"
    return card(
        lines(
            f"### 📚 {escape(entry.name)}",
            dotted(counted(entry.size, "row"), shape, f"alarm at {saved.settings['alarm']}"),
            small(within([escape(clip(each.spec.name, 30)) for each in saved.rows], 300)),
            "⚠️ Starting it replaces your draft in this channel." if replaces_draft else None,
        ),
        row(
            Button("Start", ids.Library("start", entry.id), "success"),
            Button("Export", ids.Library("export", entry.id)),
            Button("Delete", ids.Library("ask", entry.id)),
        ),
        row(Button("Back", ids.Library("page"))),
        colour=BLUE,
    )


def saved_words(entry: LibraryEntry) -> str:
    return f"Saved as {escape(entry.name)}. It is in your library, on any server."


def saved_card(entry: LibraryEntry, heist: Heist) -> Card:
    again = Button("Run it again", ids.Library("start", entry.id), "success")
    over = heist.stage not in ("draft", "running")
    return card(saved_words(entry), row(again if over else None, Button("Library", ids.Library("page"))))


def confirm_replacing(entry: LibraryEntry, heist: Heist) -> Card:
    return card(
        f"You have another heist saved as {escape(entry.name)}, with {counted(entry.size, 'row')}. Replace it?",
        row(
            Button("Replace", ids.SaveHeist(heist.id, "over", entry.id), "danger"),
            Button("Another name", ids.SaveHeist(heist.id, "ask")),
        ),
    )


def name_form(heist: Heist) -> Form:
    name = "" if heist.name == UNNAMED else heist.name
    field = Field(
        "name", "Save it as", value=name, example="such as The counting house", required=True, longest=NAME_LIMIT
    )
    return Form(ids.SaveHeist(heist.id, "form"), "Save this heist", (field,))


def confirm_deleting(entry: LibraryEntry) -> Card:
    yes = Button("Yes, delete", ids.Library("delete", entry.id), "danger")
    words = f"Delete {escape(entry.name)} from your library? This cannot be undone."
    return card(words, row(yes, Button("Cancel", ids.Library("show", entry.id))))


def file_card(entry: LibraryEntry, saved: SavedHeist) -> Card:
    words = f"This is {escape(entry.name)}, with its settings. `/heist start` takes it as a file."
    above = saved.settings | opening_lines(saved.blurb, saved.given)
    return card(words, Download("heist.csv", write_plan(saved.rows, above)))

"""Building, saving and beginning a heist."""

from typing import Literal

from bot.cards.ids.base import Id, Number
from bot.rules.heist.editing import FormName


class Begin(Id, frozen=True, tag="begin"):
    heist: Number


class RowsForm(Id, frozen=True, tag="rows"):
    heist: Number


class Editor(Id, frozen=True, tag="edit"):
    """`of` is a row, or for `again` a form that was refused. A menu's choice takes its place. `new` needs no heist."""

    heist: Number
    step: Literal["page", "row", "ask", "drop", "again", "new", "anew"] = "page"
    of: Number = 0


class OpenEditorForm(Id, frozen=True, tag="editopen"):
    heist: Number
    form: FormName
    row: Number = 0


class EditorForm(OpenEditorForm, frozen=True, tag="editform"):
    marks: str = ""
    """Of the values that it showed."""


class SaveHeist(Id, frozen=True, tag="save"):
    """`of` is the entry to save `over`."""

    heist: Number
    step: Literal["tap", "ask", "form", "over"] = "tap"
    of: Number = 0


class Library(Id, frozen=True, tag="library"):
    """`of` is an entry, or a page. A menu's choice takes its place."""

    step: Literal["open", "page", "show", "start", "export", "ask", "delete"] = "open"
    of: Number = 0

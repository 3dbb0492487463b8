"""Edit, on a lock's panel. A form holds five fields, so a lock's options are spread over up to three."""

from typing import get_args

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.parts import BLUE, Button, Card, Field, Form, card, row
from bot.cards.text import clip, escape, lines, small
from bot.rules.combination.version import Quality
from bot.rules.dice import Edge
from bot.rules.refusals import Refusal
from bot.rules.tumbler.board import Effect, Movement
from bot.rules.typed import Options
from bot.rules.views import LockEdit

_NONE = "(none)"
"""A menu's choice that leaves the option empty."""

_PARTS: dict[ids.EditPart, tuple[Field, ...]] = {
    "words": (
        Field("name", "Name", required=True),
        Field("description", "Description", "What the players see", paragraph=True),
        Field("inside", "Inside", "Kept secret until it opens", paragraph=True),
        Field("notes", "Notes", "For your eyes alone", paragraph=True),
    ),
    "rules": (
        Field("difficulty", "Difficulty", "easy, hard, DC 15, B/X, test 15, 45%, or A to K"),
        Field("edge", "Edge", "On a DC or a test", choices=(_NONE, *get_args(Edge))),
        Field("exact", "Exact", "Match the odds of the plain roll", choices=("no", "yes")),
        Field("quality", "Quality", choices=(_NONE, *get_args(Quality))),
        Field("movement", "Movement", choices=get_args(Movement)),
        Field("turns", "Turns", "A time limit; empty for none"),
        Field("needs", "Needs", "Only a fine pick will do", choices=(_NONE, "fine")),
        Field("check", "Check", "A skill and a DC, such as Stealth DC 13", required=True),
        Field("force", "Force", "The DC to force it, or no"),
    ),
    "combination": (
        Field("combination", "Combination", "Three actions; empty for the make's, or a random one"),
        Field("make", "Make", "Locks of one make share a combination"),
        Field("theme", "Theme", "A theme, or three words of your own"),
    ),
    "map": (
        Field("tumblers", "Tumblers", "1 to 16, or easy, moderate or hard; a change draws a new map"),
        Field("map", "Map", "A shape's name, or typed; empty for a random one"),
        Field("traps", "Traps", "Whether a 12 may find one", choices=("random", "none")),
        Field("effect", "Effect", "What a sprung trap does", choices=get_args(Effect)),
    ),
}


def choose_part(edit: LockEdit) -> Card:
    lock = edit.lock
    parts = {part: fields for part in _PARTS if (fields := _fields(edit, part))}
    contents = (f"**{part.capitalize()}:** {', '.join(each.name for each in fields)}" for part, fields in parts.items())
    return card(
        lines(f"### ✏️ {escape(lock.name)}", *contents),
        small("Until the first move, anything can change. New rules set it up afresh, and Undo stops there."),
        row(*(Button(part.capitalize(), ids.EditLock(lock.id, part), "primary") for part in parts)),
        row(Button("Back", ids.EditLock(lock.id, "back"))),
        colour=BLUE,
    )


def edit_form(edit: LockEdit, part: ids.EditPart, opening: int) -> Form:
    fields = tuple(
        replace(field, value=edit.options[field.name] or _NONE * bool(field.choices)) for field in _fields(edit, part)
    )
    return Form(ids.EditLockForm(edit.lock.id, part, opening), f"Edit {edit.lock.name}", fields)


def typed_in(filled: Options) -> dict[str, str]:
    return {option: "" if text == _NONE else text for option, text in filled.items()}


def refused_edit(form: ids.EditLockForm, refusal: Refusal) -> Card:
    return card(
        lines(escape(clip(str(refusal), 1_000)), small("Nothing was changed, and what you typed is kept.")),
        row(
            Button("Try again", ids.EditLock(form.lock, form.part, again=1), "primary"),
            Button("Back", ids.EditLock(form.lock, "back")),
        ),
    )


def _fields(edit: LockEdit, part: ids.EditPart) -> tuple[Field, ...]:
    return tuple(field for field in _PARTS[part] if field.name in edit.options)

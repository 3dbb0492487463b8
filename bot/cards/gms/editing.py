"""Edit, on a lock's panel. A form holds five fields, so a lock's options are spread over up to three."""

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.heists.editor_forms import FIELDS, gathered
from bot.cards.parts import BLUE, Button, Card, Form, card, in_rows, row
from bot.cards.text import clip, commas, escape, heading, lines, small
from bot.rules.games import game_of
from bot.rules.refusals import Refusal
from bot.rules.spec import WORDS
from bot.rules.typed import Options
from bot.rules.views import LockEdit
from bot.words import (
    layout,
    msg,
)

_NOES = ("none", "no")


def choose_part(edit: LockEdit) -> Card:
    lock, parts = edit.lock, _parts(edit)
    return card(
        lines(
            heading("✏️", escape(lock.name)),
            *(
                layout("**{}:** {}", label, commas(FIELDS[name].label for name in names))
                for label, names in parts.values()
            ),
        ),
        small(
            msg(
                "Until the first move, anything can change. New rules set it up afresh, and {button} stops there.",
                button=msg("Undo"),
            )
        ),
        *in_rows([Button(label, ids.EditLock(lock.id, part), "primary") for part, (label, _) in parts.items()], 2),
        row(Button(msg("Back"), ids.EditLock(lock.id, "back"))),
        colour=BLUE,
    )


def edit_form(edit: LockEdit, part: ids.EditPart) -> Form:
    """A menu shows an empty option as its first choice."""
    fields = (FIELDS[name] for name in _parts(edit)[part][1])
    filled = [replace(each, value=edit.options[each.name] or next(iter(each.labels), "")) for each in fields]
    if not edit.rules_too:
        filled[0] = replace(
            filled[0], hint=msg("Play has begun, so only its words can change. Undo or Relock frees its rules.")
        )
    return Form(ids.EditLockForm(edit.lock.id, part), msg("Edit {lock}", lock=edit.lock.name), tuple(filled))


def typed_in(submitted: Options) -> dict[str, str]:
    """As options are written, in which a menu's first choice of none or no is nothing."""
    nothing = {(name, first) for name, field in FIELDS.items() for first in list(field.labels)[:1] if first in _NOES}
    return {name: "" if (name, text) in nothing else text for name, text in gathered(submitted).items()}


def refused_edit(form: ids.EditLockForm, refusal: Refusal) -> Card:
    return card(
        lines(escape(clip(refusal.message, 1_000)), small(msg("Nothing was changed, and what you typed is kept."))),
        row(
            Button(msg("Try again"), ids.EditLock(form.lock, form.part, again=1), "primary"),
            Button(msg("Back"), ids.EditLock(form.lock, "back")),
        ),
    )


def _parts(edit: LockEdit) -> dict[ids.EditPart, tuple[str, tuple[str, ...]]]:
    """Each form's label and options, which are grouped as in the plan's editor."""
    forms = card_of(edit.lock.game).forms
    parts: dict[ids.EditPart, tuple[str, tuple[str, ...]]] = {
        "words": (msg("Descriptions"), WORDS),
        "rules": (msg("How hard it is"), forms.rules or game_of(edit.lock.game).options),
    }
    if forms.extras:
        parts["extras"] = forms.extras_label, forms.extras
    return parts

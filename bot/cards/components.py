"""Cards and forms as discord.py's Components V2."""

import io
from secrets import randbits
from typing import Any

import discord
from discord import ui

from bot.cards.ids import with_serial
from bot.cards.parts import Button, Card, Divider, Download, Field, Form, Menu, Part, Picture, Row
from bot.cards.text import as_label

# The same for every lock, so that a file name can tell nothing.
PICTURE_NAME = "lock.png"
_TYPE = discord.ComponentType

Json = dict[str, Any]


class _Ready(ui.LayoutView):
    """Components that are JSON already. Building them as discord.py's items took a tenth of a tap's time."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # Or discord.py would keep it in memory. Taps are routed by their ids instead.

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def view_of(card: Card) -> ui.LayoutView:
    parts = [_component(part) for part in card.parts]
    box = {"type": _TYPE.container.value, "accent_color": card.colour, "components": parts}
    return _Ready(parts if card.colour is None else [box])


def files(card: Card) -> list[discord.File]:
    found = []
    for part in card.parts:
        if isinstance(part, Picture):
            found.append(discord.File(io.BytesIO(part.png), PICTURE_NAME))
        elif isinstance(part, Download):
            found.append(discord.File(io.BytesIO(part.data), part.name))
    return found


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=as_label(form.title, 45), custom_id=with_serial(form.id, randbits(32)), timeout=None)
    for field in form.fields:
        built.add_item(
            ui.Label(
                text=as_label(field.label, 45),
                description=field.hint and as_label(field.hint, 100),
                component=_input(field),
            )
        )
    built.stop()
    return built


def submitted(components: list[Any]) -> dict[str, str]:
    """A submitted form's values, by field name."""
    values = {}
    for wrapper in components:
        for field in wrapper.get("components") or [wrapper.get("component", {})]:
            if "custom_id" in field:
                values[field["custom_id"]] = field.get("value") or " ".join(field.get("values") or ())
    return values


def _input(field: Field) -> ui.Item[Any]:
    if field.upload:
        return ui.FileUpload(custom_id=field.name, required=field.required, max_values=1)
    if field.labels:
        most = len(field.labels) if field.several else 1
        options = [
            discord.SelectOption(label=as_label(label, 100), value=value, default=value in field.value.split())
            for value, label in field.labels.items()
        ]
        return ui.Select(custom_id=field.name, options=options, required=False, min_values=0, max_values=most)
    if field.choices:
        options = [
            discord.SelectOption(label=as_label(choice, 100), value=choice, default=choice == field.value)
            for choice in field.choices
        ]
        return ui.Select(custom_id=field.name, options=options, required=field.required)
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
        default=field.value or None,
        placeholder=field.example and as_label(field.example, 100),
        max_length=field.longest,
        required=field.required,
    )


def _component(part: Part) -> Json:
    match part:
        case str():
            return {"type": _TYPE.text_display.value, "content": part}
        case Row():
            return {"type": _TYPE.action_row.value, "components": [_button(button) for button in part.buttons]}
        case Picture():
            media = {"url": f"attachment://{PICTURE_NAME}"}
            item = {"media": media, "description": as_label(part.alt, 1024), "spoiler": part.spoiler}
            return {"type": _TYPE.media_gallery.value, "items": [item]}
        case Menu():
            return {"type": _TYPE.action_row.value, "components": [_menu(part)]}
        case Download():
            return {"type": _TYPE.file.value, "file": {"url": f"attachment://{part.name}"}}
        case Divider():
            return {"type": _TYPE.separator.value}


def _button(button: Button) -> Json:
    return {
        "type": _TYPE.button.value,
        "style": discord.ButtonStyle[button.style].value,
        "label": as_label(button.label, 80),
        "custom_id": str(button.id),
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> Json:
    options = [
        {"label": as_label(label, 100), "value": value, "default": value == menu.chosen}
        | ({"description": as_label(menu.hints[value], 100)} if menu.hints.get(value) else {})
        for value, label in menu.options.items()
    ]
    return {
        "type": _TYPE.select.value,
        "custom_id": str(menu.id),
        "placeholder": as_label(menu.prompt, 150),
        "options": options,
        "disabled": menu.disabled,
    }

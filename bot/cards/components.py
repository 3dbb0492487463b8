"""Cards and forms as discord.py's Components V2."""

import io
from secrets import randbits
from typing import Any

import discord
from discord import ui

from bot.cards.ids import with_serial
from bot.cards.parts import Button, Card, Divider, Download, Drawing, Field, Form, Menu, Part, Picture, Row
from bot.cards.text import as_label

# The same for every lock, so that a file name can tell nothing.
PICTURE_NAME = "lock.png"


def view_of(card: Card) -> ui.LayoutView:
    view, items = ui.LayoutView(timeout=None), [_item(part) for part in card.parts]
    for item in items if card.colour is None else [ui.Container(*items, accent_colour=card.colour)]:
        view.add_item(item)
    view.stop()  # Or discord.py would keep it in memory. Taps are routed by their ids instead.
    return view


def buttons_of(card: Card) -> ui.View:
    """For under a plain message."""
    view = ui.View(timeout=None)
    for button in (button for part in card.parts if isinstance(part, Row) for button in part.buttons):
        view.add_item(_button(button))
    view.stop()
    return view


def files(card: Card) -> list[discord.File]:
    found = []
    for part in card.parts:
        if isinstance(part, Picture | Drawing):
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
        most, chosen = (len(field.labels), field.value.split()) if field.several else (1, [field.value])
        options = [
            discord.SelectOption(label=as_label(label, 100), value=value, default=value in chosen)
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


def _item(part: Part) -> ui.Item[Any]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case Row():
            return ui.ActionRow(*map(_button, part.buttons))
        case Picture() | Drawing():
            url, alt = f"attachment://{PICTURE_NAME}", as_label(part.alt, 1024)
            return ui.MediaGallery(discord.MediaGalleryItem(url, description=alt, spoiler=part.spoiler))
        case Menu():
            return ui.ActionRow(_menu(part))
        case Download():
            return ui.File(f"attachment://{part.name}")
        case Divider():
            return ui.Separator()


def _button(button: Button) -> ui.Button[Any]:
    label, style = as_label(button.label, 80), discord.ButtonStyle[button.style]
    return ui.Button(label=label, style=style, custom_id=str(button.id), disabled=button.disabled)


def _menu(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=as_label(label, 100),
            value=value,
            default=value == menu.chosen,
            description=as_label(menu.hints[value], 100) if menu.hints.get(value) else None,
        )
        for value, label in menu.options.items()
    ]
    prompt = as_label(menu.prompt, 150)
    return ui.Select(custom_id=str(menu.id), placeholder=prompt, options=options, disabled=menu.disabled)

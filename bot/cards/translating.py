"""Putting a finished card or form into a language. It is the last thing done before either is sent."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.cards.parts import Card, Divider, Download, Drawing, Field, Form, Menu, Part, Picture, Row
from bot.words import Language, into


def card_into(card: Card, language: Language) -> Card:
    return replace(card, parts=tuple(_part(part, language) for part in card.parts))


def form_into(form: Form, language: Language) -> Form:
    fields = tuple(_field(field, language) for field in form.fields)
    return replace(form, title=into(form.title, language), fields=fields)


def labels_into(labels: Mapping[str, str], language: Language) -> dict[str, str]:
    """By value. A value comes back to the bot, so it is in no language."""
    return {str(value): into(label, language) for value, label in labels.items()}


def _part(part: Part, language: Language) -> Part:
    match part:
        case str():
            return into(part, language)
        case Row():
            return Row(tuple(replace(button, label=into(button.label, language)) for button in part.buttons))
        case Menu():
            options, hints = labels_into(part.options, language), labels_into(part.hints, language)
            return replace(part, prompt=into(part.prompt, language), options=options, hints=hints)
        case Picture() | Drawing():
            png = part.draw(language) if isinstance(part, Drawing) else part.png
            return Picture(png, into(part.alt, language), into(part.instead, language), part.spoiler)
        case Download():
            return replace(part, instead=into(part.instead, language))
        case Divider():
            return part


def _field(field: Field, language: Language) -> Field:
    return replace(
        field,
        label=into(field.label, language),
        hint=field.hint and into(field.hint, language),
        example=field.example and into(field.example, language),
        labels=labels_into(field.labels, language),
    )

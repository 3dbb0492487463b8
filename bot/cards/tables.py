"""A channel's time zone and language."""

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.heists.daily import next_daily, zone_name
from bot.cards.parts import BLUE, Button, Card, Row, card
from bot.cards.text import heading, lines, named, small
from bot.rules.effects import TableChanged
from bot.rules.tables import Source, TableView
from bot.words import Language, into, msg, sentences

_SOURCES: dict[Source, str] = {
    "channel": msg("It is set for this channel."),
    "parent": msg("It follows this thread's channel."),
    "server": msg("It is the server's default."),
    "default": msg("Nobody has set one here."),
}


def table_card(table: TableView) -> Card:
    return card(
        heading("⚙️", msg("This table's settings")),
        lines(msg("Language: **{language}**", language=table.language), small(_SOURCES[table.language_from])),
        lines(
            msg("Time zone: **{zone}**", zone=zone_name(table.timezone)),
            small(sentences(_SOURCES[table.timezone_from], next_daily(table.timezone, table.midnight))),
        ),
        small(msg("To change one, use `/table` with `language` or `timezone`. The value `none` clears it.")),
        colour=BLUE,
    )


def changed_card(change: TableChanged, own_name: str) -> Card:
    name = named(change.by, own_name)
    language = (
        msg("{name} set the language to **{language}**.", name=name, language=change.language)
        if change.language
        else msg("{name} cleared the language.", name=name)
    )
    zone = (
        msg("{name} set the time zone to **{zone}**.", name=name, zone=zone_name(change.timezone))
        if change.timezone
        else msg("{name} cleared the time zone.", name=name)
    )
    return card(
        lines(
            None if change.language is None else "🌐 " + language,
            None if change.timezone is None else "🕛 " + zone,
            small(msg("The daily heist turns over at midnight there.")) if change.timezone else None,
            small(msg("That is for every channel on this server that has not chosen its own."))
            if change.everywhere
            else None,
        ),
        colour=BLUE,
    )


def with_offer(message: Card, language: Language) -> Card:
    """In that language, whatever the card's own is."""
    words = into(
        msg("This channel can play in English. It changes for everyone here.", context="name your own language"),
        language,
    )
    label = into(msg("Play in English", context="name your own language"), language)
    return replace(
        message, parts=(words, Row((Button(label, ids.SetLanguage(language.code), "primary"),)), *message.parts)
    )

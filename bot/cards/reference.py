"""Things to look up: odds, and a channel's notebook."""

from itertools import groupby

from bot.cards import ids
from bot.cards.combination.words import notes_words
from bot.cards.pages import one_page
from bot.cards.parts import GOLD, Card, card
from bot.cards.text import clip, escape, heading, lines, named
from bot.rules.combination.notebook import Note
from bot.rules.listings import Listed
from bot.words import after_translation, labelled, msg


def odds_card(plain_lines: list[str]) -> Card:
    title, *rest = plain_lines
    return card(heading("🎲", title), clip(_details_small(lines(*rest)), 3_700), colour=GOLD)


@after_translation
def _details_small(text: str) -> str:
    return text.replace("\n  ", "\n-# ")


def notebook_card(notes: Listed[Note]) -> Card:
    written = []
    for (owner, name, solo), theirs in groupby(notes.items, key=lambda note: (note.owner, note.owner_name, note.solo)):
        whose = named(owner, name) if owner else msg("a former GM")
        label = msg("**Solo locks of** {name}", name=whose) if solo else msg("**Locks of** {name}", name=whose)
        written.append(msg("**Locks of the campaign**") if solo and not owner else label)
        written += [labelled(escape(note.make), notes_words(note.candidates, note.theme)) for note in theirs]
    text, turners = one_page(written, ids.Page("notebook"), notes.number, notes.pages)
    empty = msg("No notes here. Locks of one make share a combination, and what play shows of it is written here.")
    return card(heading("📓", msg("This channel's notebook")), text or empty, turners, colour=GOLD)

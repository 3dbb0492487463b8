"""Things to look up: odds, and a channel's notebook."""

from itertools import groupby

from bot.cards import ids
from bot.cards.combination.words import notes_words
from bot.cards.pages import one_page
from bot.cards.parts import GOLD, Card, card
from bot.cards.text import clip, escape, lines, named
from bot.rules.combination.notebook import Note
from bot.rules.listings import Listed


def odds_card(plain_lines: list[str]) -> Card:
    heading, *rest = plain_lines
    return card(f"### 🎲 {heading}", clip(lines(*rest).replace("\n  ", "\n-# "), 3_700), colour=GOLD)


def notebook_card(notes: Listed[Note]) -> Card:
    written = []
    for (owner, name, solo), theirs in groupby(notes.items, key=lambda note: (note.owner, note.owner_name, note.solo)):
        whose = named(owner, name) if owner else "a former GM"
        written.append(f"**Solo locks of** {whose}" if solo else f"**Locks of** {whose}")
        written += [f"{escape(note.make)}: {notes_words(note.candidates, note.theme)}" for note in theirs]
    text, turners = one_page(written, ids.Page("notebook"), notes.number, notes.pages)
    empty = "No notes here. Locks of one make share a combination, and what play shows of it is written here."
    return card("### 📓 This channel's notebook", text or empty, turners, colour=GOLD)

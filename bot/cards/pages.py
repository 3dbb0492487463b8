"""Lists that may outgrow a phone's screen."""

from collections.abc import Iterable, Sequence

from bot.cards import ids
from bot.cards.fit import text_height
from bot.cards.parts import Button, Row, row
from bot.cards.text import length, lines, small
from bot.words import ENGLISH, Language, msg

PAGE_LENGTH = 1_500
"""In characters, whatever their height."""
PAGE_HEIGHT = 330
"""In px, which leaves room for a heading, the page's number and its buttons."""


def paged(
    items: Iterable[str], at: ids.Page, *, last_first: bool = False, language: Language = ENGLISH
) -> tuple[str, Row | None]:
    """The text of one page, and the buttons that turn it."""
    pages = in_pages(items, language)
    number = min(at.page or (len(pages) if last_first else 1), len(pages))
    return one_page(pages[number - 1], at, number, len(pages))


def in_pages(items: Iterable[str], language: Language) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for item in items:
        if pages[-1] and not fits_a_page([*pages[-1], item], language):
            pages.append([])
        pages[-1].append(item)
    return pages


def fits_a_page(items: Sequence[str], language: Language) -> bool:
    return sum(map(length, items)) <= PAGE_LENGTH and sum(text_height(each, language) for each in items) <= PAGE_HEIGHT


def one_page(items: Iterable[str], at: ids.Page, number: int, pages: int) -> tuple[str, Row | None]:
    """For items that were paged as they were loaded."""
    which = small(msg("Page {page} of {pages}", page=number, pages=pages)) if pages > 1 else None
    return lines(*items, which), row(*turners(at, number, pages))


def turners(at: ids.Page, number: int, pages: int) -> tuple[Button, ...]:
    if pages == 1:
        return ()
    return (
        Button(msg("Back"), ids.Page(at.listing, at.of, number - 1), disabled=number == 1),
        Button(msg("Next"), ids.Page(at.listing, at.of, number + 1), disabled=number == pages),
    )

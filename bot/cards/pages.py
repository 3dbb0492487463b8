"""Lists that may outgrow a message."""

from collections.abc import Iterable

from bot.cards import ids
from bot.cards.parts import Button, Row, row
from bot.cards.text import length, lines, small

PAGE_LENGTH = 1_500
"""About two phone screens, and it leaves room for the longest heading."""


def paged(items: Iterable[str], at: ids.Page, *, last_first: bool = False) -> tuple[str, Row | None]:
    """The text of one page, and the buttons that turn it."""
    pages: list[list[str]] = [[]]
    used = 0
    for item in items:
        if pages[-1] and used + length(item) > PAGE_LENGTH:
            pages.append([])
            used = 0
        pages[-1].append(item)
        used += length(item) + 1
    number = min(at.page or (len(pages) if last_first else 1), len(pages))
    return one_page(pages[number - 1], at, number, len(pages))


def one_page(items: Iterable[str], at: ids.Page, number: int, pages: int) -> tuple[str, Row | None]:
    """For items that were paged as they were loaded."""
    return lines(*items, small(f"Page {number} of {pages}") if pages > 1 else None), row(*turners(at, number, pages))


def turners(at: ids.Page, number: int, pages: int) -> tuple[Button, ...]:
    if pages == 1:
        return ()
    return (
        Button("Back", ids.Page(at.listing, at.of, number - 1), disabled=number == 1),
        Button("Next", ids.Page(at.listing, at.of, number + 1), disabled=number == pages),
    )

"""What calamine doesn't give of an OpenDocument spreadsheet: the flat form, merged cells, and numbers as shown."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, iterparse

from bot.files.grid import MOST_COLUMNS
from bot.files.sheets import Place

CONTENT, MANIFEST = "content.xml", "META-INF/manifest.xml"
_FLAT = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--[^>]*+>\s*+)?<office:document\s")
_TABLE, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{each}:1.0}}" for each in ("table", "text"))


def is_flat(data: bytes) -> bool:
    return bool(_FLAT.match(data))


def zipped(flat: bytes) -> bytes:
    """An .fods file as an .ods."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(MANIFEST, "<manifest/>")
        # Its indents and its pictures would be read as part of a cell's text.
        archive.writestr(CONTENT, re.sub(rb"(?<=>)\r?\n\s*+(?=<)|(?<=<office:binary-data>)[^<]++", b"", flat))
    return out.getvalue()


def merged(content: bytes, sheet: str, last_row: int) -> dict[Place, int]:
    cells = _cells(content, sheet, last_row) if b"rows-spanned" in content else ()
    return {place: place[0] + _count(cell, "rows-spanned") - 1 for place, cell in cells}


def shown(content: bytes, sheet: str, places: Collection[Place]) -> dict[Place, str]:
    cells = _cells(content, sheet, max(places)[0], {number for number, _ in places})
    return {
        place: "".join(text for line in cell.findall(f"{_TEXT}p") for text in line.itertext())
        for place, cell in cells
        if place in places
    }


def _cells(content: bytes, sheet: str, last_row: int, repeats: Collection[int] = ()) -> Iterator[tuple[Place, Element]]:
    """A row that is repeated is given once, and again at each number in `repeats` that it covers."""
    number, inside = 1, False
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if element.tag == f"{_TABLE}table":
            if inside:
                return
            inside = event == "start" and element.get(f"{_TABLE}name") == sheet
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            if inside:
                end = number + _count(element, "rows-repeated")
                numbers = {number, *(each for each in repeats if number < each < end)}
                yield from (((each, at), cell) for at, cell in _across(element) for each in numbers)
                if (number := end) > last_row:
                    return
            element.clear()


def _across(row: Element) -> Iterator[tuple[int, Element]]:
    at = 0
    for cell in row:
        end = min(at + _count(cell, "columns-repeated"), MOST_COLUMNS)
        if len(cell) or _count(cell, "rows-spanned") > 1:
            yield from ((each, cell) for each in range(at, end))
        at = end


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))

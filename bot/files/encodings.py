"""Bytes to text. A short file doesn't show which legacy encoding it is in, so only one of those is tried."""

import math

from charset_normalizer import from_bytes

from bot.rules.refusals import BadFile
from bot.words import msg

NOT_UNICODE = msg(
    "This file is not Unicode, so it was read as Western European. "
    "If it looks wrong, send the workbook itself, or save it as CSV UTF-8."
)
_NOT_TEXT = msg(
    "This file is not text that can be read. "
    "If it is from a spreadsheet, send the workbook itself, or save it as CSV UTF-8."
)


def text_of(data: bytes) -> tuple[str, bool]:
    """Also says whether it was Unicode."""
    # The library scores how tidy a text looks, and by that alone it takes a short file of any kind for UTF-16.
    wide = b"\0" in data.rstrip(b"\0")
    forms = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if wide else ["utf_8", "cp1252"]
    matches = from_bytes(data, cp_isolation=forms, threshold=math.inf, preemptive_behaviour=False)
    match = next((each for each in matches if each.encoding == "utf_8"), matches.best())
    if match is None or "\0" in (text := str(match).rstrip("\0\x1a")):
        raise BadFile([_NOT_TEXT])
    return text, match.encoding != "cp1252"


def decode(data: bytes) -> str:
    return text_of(data)[0]

"""A cell that lists things on lines of their own, as one line that still parts them."""

import re

from bot.rules.typed import TEXT_LIMIT, one_line

_BULLET = re.compile(r"^[-–*•] ")
_LEADS_ON = re.compile(r"(?:[,;:&+]|\b(?:and|plus|or|of|in|with|worth|an?|the))$", re.IGNORECASE)
_FOLLOWS_ON = re.compile(r"[(&]|\+ |(?:and|plus|or|of|in|with|worth|[csegp]p)\b", re.IGNORECASE)


def as_list(cell: str) -> str:
    """A line that plainly carries on from the one before stays part of it."""
    plain = one_line(cell)
    lines = [line for each in cell.splitlines() if (line := one_line(each))]
    if len(lines) < 2 or len(plain) > TEXT_LIMIT:
        return plain
    joined, *rest = (_BULLET.sub("", line) for line in lines)
    for line in rest:
        # A full stop may close a sentence, which needs no comma, or an amount, which does.
        is_sentence = joined.endswith((".", "!", "?")) and not re.search(r"\d ?\w+\.$", joined)
        joined += (" " if is_sentence or _LEADS_ON.search(joined) or _FOLLOWS_ON.match(line) else ", ") + line
    return joined if len(joined) <= TEXT_LIMIT else plain

"""The sign or unit that a cell's format puts beside its number, as in `$300` or `300 gp`."""

import re

_FORMAT_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<sign>[^\]-]*)[^\]]*\]'
    r"|\[[^\]]*\]|[_*].|;.*|(?P<digits>[0#?@]|General)",
    re.IGNORECASE | re.DOTALL,
)
_AROUND = re.compile(r"[\s(+−-]*+(\D*+)\d(?:.*\d)?(\D*?)[\s)]*", re.DOTALL)
_SCALED = re.compile(r"[\s,]*(%|[km]\b)", re.IGNORECASE)


def sample(number_format: str) -> str:
    """How one of Excel's formats shows a positive number, with a nought for each digit."""
    return _FORMAT_PART.sub(
        lambda part: "0" if part["digits"] else part["quoted"] or part["escaped"] or part["sign"] or "", number_format
    )


def with_sign(number: str, shown: str) -> str:
    """The digits stay the cell's own, since those shown are rounded, and parted as the author's country does."""
    around = _AROUND.fullmatch(shown[:100])
    if around is None or _SCALED.match(around[2]):
        return number
    return f"{around[1]}{number}{around[2].lstrip('.,-–')}"

"""Where each spot of a map goes: in lines from the top down, each below the spots that lead to it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

from bot.rules.heist.views import Spot

WIDTH = 530
"""Twice its size on a phone."""
PLAQUE_HEIGHT, BARE_WIDTH = 48, 56
_WIDEST, _NARROWEST_NAMED = 300, 130
_MARGIN, _TOP, _BETWEEN, _LANE, _CORNER = 6, 24, 8, 14, 26
_PITCH, _TIGHT_PITCH, _ROOMY_LINES, _MOST_LINES = 80, 64, 4, 12
_NAMED_A_LINE, _BARE_A_LINE = 3, 8

Pixel = tuple[int, int]
_Span = tuple[int, int]
_Stop = tuple[int, int]
"""A spot's number and a line. On any line but its own, it is a lane for routes that pass by."""


class Placed(Struct, frozen=True):
    spot: Spot
    centre: Pixel
    width: int


class MapLayout(Struct, frozen=True):
    height: int
    placed: tuple[Placed, ...]
    routes: tuple[tuple[Pixel, Pixel], ...] = ()


@lru_cache(maxsize=64)
def lay_out_map(spots: tuple[Spot, ...]) -> MapLayout:
    """With names if there is room, else with numbers alone, else as a grid with no routes."""
    return (
        _in_lines(spots, _NAMED_A_LINE, _NARROWEST_NAMED, _WIDEST)
        or _in_lines(spots, _BARE_A_LINE, BARE_WIDTH, BARE_WIDTH)
        or _in_grid(spots)
    )


def _in_lines(spots: tuple[Spot, ...], most: int, narrowest: int, widest: int) -> MapLayout | None:
    line_of = _lines(spots, most)
    depth = max(line_of.values(), default=0) + 1
    if depth > _MOST_LINES:
        return None
    above: dict[_Stop, list[_Stop]] = {stop: [] for stop in line_of.items()}
    for spot in spots:
        for other in {*spot.behind} & line_of.keys() - {spot.number}:
            upper, lower = sorted((other, spot.number), key=line_of.__getitem__)
            stops = [*((upper, line) for line in range(line_of[upper], line_of[lower])), (lower, line_of[lower])]
            for start, end in pairwise(stops):
                above[end] = sorted({*above.get(end, ()), start})

    pitch, by_number = _PITCH if depth <= _ROOMY_LINES else _TIGHT_PITCH, {spot.number: spot for spot in spots}
    across: dict[_Stop, int] = {}
    spans: dict[_Stop, _Span] = {}
    placed, routes = [], []
    for line in range(depth if spots else 0):
        wanted = {
            stop: fmean([across[each] for each in starts] or [WIDTH / 2])
            for stop, starts in above.items()
            if stop[1] == line
        }
        lanes = {stop for stop in wanted if line_of[stop[0]] != line}
        room = WIDTH - 2 * _MARGIN - _BETWEEN * (len(wanted) - 1) - _LANE * len(lanes)
        width = min(widest, room // (len(wanted) - len(lanes))) // 2 * 2
        if width < narrowest:
            return None
        top = _TOP + line * pitch
        for stop, x in _spread(wanted, {stop: _LANE if stop in lanes else width for stop in wanted}):
            across[stop] = x
            reach = 0 if stop in lanes else width // 2 - _CORNER
            spans[stop] = x - reach, x + reach
            for start in above[stop]:
                leaves, arrives = _nearest(spans[start], spans[stop])
                routes.append(((leaves, top - pitch + PLAQUE_HEIGHT), (arrives, top)))
            if stop in lanes:
                routes.append(((x, top), (x, top + PLAQUE_HEIGHT)))
            else:
                placed.append(Placed(by_number[stop[0]], (x, top + PLAQUE_HEIGHT // 2), width))
    return MapLayout(_height(depth, pitch), tuple(placed), tuple(routes))


def _lines(spots: tuple[Spot, ...], most: int) -> dict[int, int]:
    """A full line spills into the next. A cycle is broken where it is first entered."""
    left = {spot.number: spot for spot in spots}
    line_of: dict[int, int] = {}
    filled: dict[int, int] = defaultdict(int)
    lowest: dict[int, int] = defaultdict(int)
    while left:
        ready = (spot for spot in left.values() if left.keys().isdisjoint(spot.behind))
        entered = (spot for spot in left.values() if not line_of.keys().isdisjoint(spot.behind))
        spot = left.pop((next(ready, None) or next(entered, None) or next(iter(left.values()))).number)
        line = max([lowest[spot.number], *(line_of[each] + 1 for each in spot.behind if each in line_of)])
        while filled[line] == most:
            line += 1
        line_of[spot.number] = line
        filled[line] += 1
        for each in spot.behind:
            lowest[each] = max(lowest[each], line + 1)
    return line_of


def _spread(wanted: dict[_Stop, float], widths: dict[_Stop, int]) -> Iterator[tuple[_Stop, int]]:
    """The middle of each stop on one line: evenly spaced, in the order of where its routes come from."""
    gap = (WIDTH - 2 * _MARGIN + _BETWEEN - sum(widths.values())) / len(widths)
    left = _MARGIN + (gap - _BETWEEN) / 2
    for stop in sorted(wanted, key=wanted.__getitem__):
        yield stop, round(left + widths[stop] / 2)
        left += widths[stop] + gap


def _nearest(upper: _Span, lower: _Span) -> tuple[int, int]:
    """Where a route meets each of two stops. The steeper it is, the easier it is to follow."""
    middle = (max(upper[0], lower[0]) + min(upper[1], lower[1])) // 2
    return min(max(middle, upper[0]), upper[1]), min(max(middle, lower[0]), lower[1])


def _in_grid(spots: tuple[Spot, ...]) -> MapLayout:
    step, placed = BARE_WIDTH + _BETWEEN, []
    for place, spot in enumerate(spots):
        line, column = divmod(place, _BARE_A_LINE)
        x = WIDTH // 2 + step * (2 * column + 1 - _BARE_A_LINE) // 2
        placed.append(Placed(spot, (x, _TOP + line * _TIGHT_PITCH + PLAQUE_HEIGHT // 2), BARE_WIDTH))
    return MapLayout(_height(-(-len(spots) // _BARE_A_LINE), _TIGHT_PITCH), tuple(placed))


def _height(lines: int, pitch: int) -> int:
    return _TOP + (lines - 1) * pitch + PLAQUE_HEIGHT + 12

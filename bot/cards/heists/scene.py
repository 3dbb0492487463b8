"""A heist's map: a plaque for each spot, with routes running down from the ways in."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.cards.heists import sprites
from bot.cards.heists.layout import BARE_WIDTH, PLAQUE_HEIGHT, WIDTH, Placed, lay_out_map
from bot.cards.picture.palette import LIT, blank, index_of
from bot.cards.picture.png import as_png
from bot.cards.text import clip, within
from bot.rules.heist.views import Mark, Spot
from bot.rules.typed import emoji_named
from bot.words import Language, into, labelled, layout, msg, sentences

_TOKEN_WIDTH, _BADGE_WIDTH = 46, 28
_MARKS: dict[Mark, str] = {
    "open": msg("Open", context="a lock's status"),
    "failed": msg("Failed, but passed"),
    "shut": msg("Shut"),
    "in play": msg("In play"),
    "way": msg("In reach"),
    "ahead": msg("Ahead"),
    "for the gm": msg("Waiting for the GM"),
}
_LONGEST_LIST = 90


class MapDrawing(Struct, frozen=True):
    spots: tuple[Spot, ...]

    def __call__(self, language: Language) -> bytes:
        named = tuple(replace(spot, name=into(spot.name, language)) for spot in self.spots)
        return draw_map(named, into(msg("GM"), language))


@lru_cache(maxsize=128)
def draw_map(spots: tuple[Spot, ...], gm: str = "GM") -> bytes:
    """A PNG, of these spots alone: no route leads on from the last of them."""
    return as_png(compose_map(spots, gm))


def map_alt(spots: tuple[Spot, ...]) -> str:
    groups = [(word, [spot for spot in spots if spot.mark == mark]) for mark, word in _MARKS.items()]
    groups.append((msg("Goal"), [spot for spot in spots if spot.goal]))
    marks = (layout("{}.", labelled(word, _listed(group))) for word, group in groups if group)
    return sentences(msg("A map of the heist."), *marks)


def _listed(spots: list[Spot]) -> str:
    return within([f"{spot.number}. " + clip(emoji_named(spot.name), 20) for spot in spots], _LONGEST_LIST)


def unnamed(spots: tuple[Spot, ...]) -> list[Spot]:
    """Those whose names the font cannot draw."""
    return [spot for spot in spots if spot.name and not sprites.drawable(spot.name)]


def compose_map(spots: tuple[Spot, ...], gm: str = "GM") -> Image.Image:
    layout = lay_out_map(spots)
    picture = blank((WIDTH, layout.height))
    draw = ImageDraw.Draw(picture)
    for route in layout.routes:
        draw.line(route, index_of(LIT[1]), 4)
    for placed in layout.placed:
        _paste_spot(picture, placed, gm)
    return picture


def _paste_spot(picture: Image.Image, placed: Placed, gm: str) -> None:
    spot, (x, y), width = placed.spot, placed.centre, placed.width
    left, right, top, bare = x - width // 2, x + width // 2, y - PLAQUE_HEIGHT // 2, width == BARE_WIDTH
    sprites.plaque(width, spot.mark).paste(picture, x, y)
    token_at = x if bare else left + _TOKEN_WIDTH // 2 + 2
    sprites.token(spot.game).paste(picture, token_at, y)
    sprites.number(spot.number).paste(picture, token_at, y + 4)
    if not bare:
        name = sprites.drawable(spot.name) or f"#{spot.number}"
        sprites.name(name, width - _TOKEN_WIDTH - 8, spot.mark).paste(picture, x + _TOKEN_WIDTH // 2 - 1, y + 1)
    if not (spot.behind or spot.comes) and spot.mark != "for the gm":
        sprites.way_in().paste(picture, x, top + 3)
    if sign := sprites.sign(spot.mark, gm):
        sign.paste(picture, left + (14 if spot.mark == "for the gm" else 6), top)
    badges = [
        badge()
        for badge, shown in ((sprites.star, spot.goal), (sprites.key, spot.key), (sprites.gem, spot.loot))
        if shown
    ]
    for place, badge in enumerate(badges):
        if bare:
            badge.paste(picture, right - 3, top + 22 * place)
        else:
            badge.paste(picture, right - 12 - _BADGE_WIDTH * place, top - 5)

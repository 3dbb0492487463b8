import io
from itertools import combinations

import pytest
from hypothesis import given
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.cards.tumbler import sprites
from bot.cards.tumbler.scene import HEIGHT, WIDTH, compose, draw_lock, lay_out, pin_state
from bot.cards.tumbler.text_map import alt_text, text_map
from bot.rules.tumbler.board import FoundTrap
from scripts.pictures import FULLEST, board_of, every_shape, every_state
from tests.dice import BOOK
from tests.strategies import tumbler_locks

BOARDS = every_state() | every_shape(BOOK)


def check_numbers_are_whole(board, hidden):
    picture, stage = compose(board, hidden), lay_out(board.cubes, board.rule.movement != "manual")
    for index, (x, y) in enumerate(stage.centres):
        if state := pin_state(board, index):
            number = sprites.number(stage.scale, board.cubes[index].tumbler, state)
            assert (
                0 <= x + number.left <= WIDTH - number.image.width
                and 0 <= y + number.top <= HEIGHT - number.image.height
            )
            assert number.image.height / 2 >= 10, "too small to read at half size"
            again = picture.copy()
            number.paste(again, x, y)
            assert again.tobytes() == picture.tobytes(), f"number {board.cubes[index].tumbler} is covered"


@pytest.mark.parametrize("name", BOARDS)
def test_every_state_and_shape_is_small_and_shows_every_number(name):
    png = draw_lock(*BOARDS[name])
    assert len(png) <= 30_000 and Image.open(io.BytesIO(png)).size == (530, 300)
    check_numbers_are_whole(*BOARDS[name])


@given(tumbler_locks())
def test_any_map_is_small_and_shows_every_number(lock):
    assert len(draw_lock(lock.public, lock.hidden)) <= 30_000
    check_numbers_are_whole(lock.public, lock.hidden)


def test_each_state_differs_in_greyscale_at_phone_width_and_in_words():
    plain, one = board_of(FULLEST), frozenset({14})
    boards = [
        plain,
        replace(plain, unset=plain.unset - one),
        replace(plain, unset=plain.unset - one, loose=one),
        replace(plain, damaged=one),
        replace(plain, damaged=one, half_set=one),
        replace(plain, pick=14),
        replace(plain, pick=14, trap=FoundTrap(1, 1)),
    ]
    greys = [compose(board).convert("L").resize((265, 150), Image.Resampling.LANCZOS) for board in boards]
    for first, second in combinations(greys, 2):
        assert sum(ImageChops.difference(first, second).histogram()[60:]) >= 15
    assert len(set(map(text_map, boards))) == len(set(map(alt_text, boards))) == len(boards)

from bot.cards import ids
from bot.cards.parts import Menu, Picture
from bot.cards.tumbler.card import TUMBLER_CARD
from bot.rules.thief import Thief
from bot.rules.tumbler.board import Board
from bot.rules.tumbler.game import BoardView
from bot.rules.views import LockView

LAST_LINES = 3
MOST_LINES = 9


def map_part(lock: LockView, board: Board) -> Picture | str:
    return TUMBLER_CARD.picture(lock, BoardView(board, None, None))


def menus(lock: LockView, game: BoardView) -> list[Menu]:
    return TUMBLER_CARD.menus(lock, game, game.thief or Thief())


LockId = (
    ids.Play
    | ids.PlayAside
    | ids.PlayAnyTime
    | ids.NumberForm
    | ids.OpenMore
    | ids.TakeOver
    | ids.AskGiveUp
    | ids.ShowCard
    | ids.OpenPanel
    | ids.Rule
)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"

"""The board: a routed heist as far as the crew has seen it. Its words are enough without its picture."""

from bot.cards import ids
from bot.cards.heists.on_lock import leave_button, meter
from bot.cards.heists.scene import draw_map, map_alt, unnamed
from bot.cards.heists.words import GOAL, haul_words, keys_words, way_line, way_looks, within
from bot.cards.parts import GOLD, GREY, Button, Card, Menu, Part, Picture, Row, Style, card, row
from bot.cards.text import clip, counted, escape, lines, small
from bot.rules.heist.views import HeistMap, Mark, Spot

_AS_BUTTONS = 6
_LISTED = 8
_A_MENU = 25
_BEHIND: dict[Mark, str] = {"in play": "In play", "open": "Open", "failed": "Got past", "shut": "Shut"}


def board_card(board: HeistMap) -> Card:
    heist, running = board.heist, board.heist.stage == "running"
    listed = (small(way_line(way, numbered=True)) for way in board.ways[:_LISTED])
    return card(
        f"### 🗺️ {escape(heist.name)}",
        *map_parts(board.spots if board.pictures else ()),
        lines(
            meter(heist),
            f"🤝 {counted(heist.favours, 'favour')} left" if running and board.assist and heist.rule.favours else None,
            f"💰 Haul: {haul_words(board.haul)}" if board.haul else None,
            f"🗝️ You have {keys_words(board.keys)}" if board.keys else None,
            *(small(f"{label}: {names}") for mark, label in _BEHIND.items() if (names := _names(board.spots, mark))),
        ),
        lines(
            _prompt(board) if running else "This heist is over.",
            *listed,
            small(f"And {len(board.ways) - _LISTED} more, in the menu.") if board.ways[_LISTED:] else None,
        ),
        *(_controls(board) if running else ()),
        colour=GOLD if running else GREY,
    )


def map_parts(spots: tuple[Spot, ...]) -> tuple[Part, ...]:
    """The picture, and under it the names that it could not draw."""
    if not spots:
        return ()
    picture = Picture(draw_map(spots), map_alt(spots), "")
    names = [f"#{spot.number} {escape(clip(spot.name, 30))}" for spot in unnamed(spots)]
    return (picture, small(f"The map shows these by number: {within(names, 200)}")) if names else (picture,)


def retired_board(board: HeistMap) -> Card:
    return card(small(f"{escape(board.heist.name)}: its map has moved further down."))


def confirm_leaving(board: HeistMap) -> Card:
    words = lines(
        f"Leave {escape(board.heist.name)}? That ends it for the whole crew.",
        "You have what you came for." if board.goals_open else "You would leave without finishing the job.",
        f"💰 Haul: {haul_words(board.haul)}" if board.haul else None,
        "Someone may still be at work on a lock." if board.in_play else None,
    )
    now = Button("Leave now", ids.Leave(board.heist.id, "now"), "success" if board.goals_open else "danger")
    return card(words, row(now, Button("Cancel", ids.Cancel())))


def _prompt(board: HeistMap) -> str:
    if board.goals_open:
        return f"{GOAL} You have what you came for. Leave{', or risk more:' if board.ways else ' when you like.'}"
    if board.ways:
        return "The GM chooses the way:" if board.heist.rule.pace == "gm" else "Which way? The crew can split up."
    if board.in_play:
        return "Finish what is in play, and see where it leads."
    if board.to_force and not board.needs_gm:
        return "No way is open. Force a shut lock, or leave."
    return "The way on is up to the GM." if board.needs_gm else "There is no way on. Time to leave."


def _names(spots: tuple[Spot, ...], mark: Mark) -> str:
    marked = (spot for spot in spots if spot.mark == mark)
    return within([f"{spot.number}. {escape(clip(spot.name, 30))}{f' {GOAL}' * spot.goal}" for spot in marked], 260)


def _controls(board: HeistMap) -> list[Part | None]:
    heist = board.heist
    style: Style = "secondary" if heist.rule.pace == "gm" else "primary"
    found: list[Part | None] = []
    if board.ways[_AS_BUTTONS:]:
        for page, first in enumerate(range(0, len(board.ways), _A_MENU)):
            ways = board.ways[first : first + _A_MENU]
            names, looks = (
                {str(way.number): way.name for way in ways},
                {str(way.number): way_looks(way) for way in ways},
            )
            found.append(Menu(ids.WayMenu(heist.id, page), "More ways" if page else "Choose a way", names, hints=looks))
    else:
        found += _in_threes(
            [Button(clip(way.name, 40), ids.TakeWay(heist.id, way.number), style) for way in board.ways]
        )
    cards = (*board.in_play, *board.to_force)
    if cards[_AS_BUTTONS:]:
        found.append(Menu(ids.ShowCard(0), "Show a card in play", {str(lock): name for lock, name in cards[:_A_MENU]}))
    else:
        found += _in_threes([Button(f"Show {clip(name, 40)}", ids.ShowCard(lock)) for lock, name in cards])
    leave = leave_button(heist)
    stuck = not (board.ways or cards or board.needs_gm)
    return [*found, row(leave if board.goals_open or stuck else Button(leave.label, leave.id))]


def _in_threes(buttons: list[Button]) -> list[Row]:
    return [Row(tuple(buttons[first : first + 3])) for first in range(0, len(buttons), 3)]

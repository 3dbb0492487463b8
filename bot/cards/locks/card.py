"""A lock's public card. It is made from the public view alone, so it cannot hold a secret."""

from bot.cards import ids
from bot.cards.combination import card as combination_card
from bot.cards.locks.headline import headline
from bot.cards.locks.story import status_word, turns
from bot.cards.parts import GOLD, GREEN, GREY, ORANGE, RED, Button, Card, Divider, Part, Row, card, row
from bot.cards.text import clip, dotted, escape, lines, mention, small
from bot.cards.tumbler import card as tumbler_card
from bot.rules.combination.game import DialView
from bot.rules.combination.theme import Theme
from bot.rules.heist.state import Heist
from bot.rules.status import Status
from bot.rules.views import LockView

LAST_LINES = 3
MOST_LINES = 9
_GUARDS = {"calm": ("🤫", "quiet"), "suspicious": ("👂", "suspicious"), "alarm": ("🚨", "alarm!")}
_BLANK = "\u200b"
LOOKS: dict[Status, tuple[str, int]] = {
    "locked": ("🔒", GOLD),
    "stiff": ("🔒", ORANGE),
    "open": ("🔓", GREEN),
    "jammed": ("⛔", RED),
    "fused": ("🧪", RED),
    "destroyed": ("💥", RED),
    "out of time": ("⌛", RED),
    "abandoned": ("🏳️", GREY),
}


def lock_card(lock: LockView) -> Card:
    if lock.removed:
        title = lines(f"### {escape(lock.name)}", "This lock was removed.", _meter(lock), _after(lock))
        return card(title, row(_next(lock)), row(_log(lock), _gm(lock)), colour=GREY)
    game = lock.game
    middle: list[Part | None]
    if isinstance(game, DialView):
        rule = combination_card.rule_lines(game) if lock.in_play else None
        middle = [Divider(), lines(combination_card.standing(lock, game), _meter(lock), rule)]
    else:
        rule = small(tumbler_card.rule_words(game.board)) if lock.in_play else None
        middle = [tumbler_card.map_part(lock, game.board), lines(tumbler_card.standing(lock, game), _meter(lock), rule)]
    return card(
        _top(lock),
        f"> {escape(lock.description)}" if lock.description else None,
        *middle,
        Divider(),
        _last_lines(lock),
        _after(lock),
        *_controls(lock),
        colour=LOOKS[lock.public.status][1],
    )


def retired_card(lock: LockView) -> Card:
    return card(small(f"{escape(lock.name)}: its card has moved further down."))


def show_again(lock: LockView) -> Row:
    """For a player who has no commands, when the card could not be posted."""
    return Row((Button("Show card", ids.ShowCard(lock.id)),))


def theme_of(lock: LockView) -> Theme | None:
    return lock.game.theme if isinstance(lock.game, DialView) else None


def status_of(lock: LockView) -> str:
    return "Removed" if lock.removed else status_word(lock.public.status, theme_of(lock))


def meter(heist: Heist) -> str:
    cells = min(heist.rule.alarm, 6)
    full = cells if heist.guards == "alarm" else min(cells - 1, -(-heist.noise * cells // heist.rule.alarm))
    icon, guards = _GUARDS[heist.guards]
    return f"{icon} Noise {heist.noise}/{heist.rule.alarm} {'▰' * full}{'▱' * (cells - full)} {guards}"


def _top(lock: LockView) -> str:
    news = headline(lock.recent[-1], theme_of(lock)) if lock.recent else ""
    return lines(
        f"### {LOOKS[lock.public.status][0]} {escape(lock.name)}",
        dotted(f"**{status_of(lock)}**", escape(news)),
        f"🎁 Inside: {escape(lock.inside)}" if lock.inside else None,
        small(_people(lock)),
    )


def _people(lock: LockView) -> str:
    if lock.holder:
        who = f"Held by {mention(lock.holder)}" if lock.in_play else f"Last held by {mention(lock.holder)}"
    elif lock.picker:
        who = f"For {mention(lock.picker)} alone"
    else:
        who = "Anyone may try" if lock.in_play else ""
    position = None
    if heist := lock.heist:
        # How many locks are to come is the GM's to tell.
        position = f"Lock {lock.position}" + (f" of {heist.posted + heist.waiting}" if heist.solo else "")
    return dotted(who, f"GM {mention(lock.gm)}" if lock.gm else "Solo", position)


def _meter(lock: LockView) -> str | None:
    return meter(lock.heist) if lock.heist and lock.on_heist_meter else None


def _last_lines(lock: LockView) -> str:
    """As many lines after each tap, so that the buttons stay put, unless the last turn alone rolled more dice."""
    written = [(turn, entry.undone) for entry in lock.recent for turn in turns(entry, theme_of(lock))]
    written = written or [(["Nobody has tried it yet"], False)]
    usual = LAST_LINES + (not isinstance(lock.game, DialView))
    count = min(MOST_LINES, max(usual, len(written[-1][0])))
    last = [(phrase, undone) for turn, undone in written[-count:] for phrase in turn][-count:]
    shown = [_struck(escape(clip(phrase, 80)), undone) for phrase, undone in last]
    return lines(*map(small, shown + [_BLANK] * (usual - len(shown) if lock.in_play else 0)))


def _struck(line: str, undone: bool) -> str:
    return f"~~{line}~~" if undone else line


def _after(lock: LockView) -> str | None:
    if not lock.heist or not lock.awaits_next:
        return None
    if not lock.heist.waiting:
        return "No more locks are waiting. Over to the GM."
    if lock.heist.solo and lock.public.ending != "open":
        return "You force it and go on. What was inside is lost."
    return "The GM brings on the next lock." if lock.heist.rule.pace == "gm" else None


def _controls(lock: LockView) -> list[Part | None]:
    """Menus come and go, so they are above the buttons: a chat keeps the foot of a message in place."""
    thief = Button("Thief", ids.Sheets())
    if not lock.in_play:
        return [row(_next(lock)), row(_log(lock), thief, _gm(lock))]
    stop, game = Button("Stop", ids.Play(lock.id, lock.revision, "stop")), lock.game
    if isinstance(game, DialView):
        return [combination_card.play_row(lock, game), row(stop, _log(lock)), row(thief, _gm(lock))]
    auto = Button("Auto", ids.Play(lock.id, lock.revision, "auto"))
    return [
        *tumbler_card.menus(lock, game),
        tumbler_card.play_row(lock, game),
        row(auto, stop, _log(lock)),
        row(thief, _gm(lock)),
    ]


def _next(lock: LockView) -> Button | None:
    if lock.offers_next:
        return Button("Next lock", ids.NextLock(lock.id), "success")
    return None


def _log(lock: LockView) -> Button:
    return Button("Log", ids.Page("log", lock.id))


def _gm(lock: LockView) -> Button:
    return Button("GM", ids.OpenPanel(lock.id))

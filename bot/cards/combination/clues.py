"""Clues in words, and what they leave possible."""

from collections.abc import Iterable

from bot.cards.combination.words import action_label, spelled
from bot.cards.parts import GREY, Card, card
from bot.cards.text import escape, heading, lines
from bot.rules.combination.actions import COMBINATIONS
from bot.rules.combination.clues import Clue, ruling_out
from bot.rules.combination.events import Guessed
from bot.rules.combination.game import DialView
from bot.rules.combination.theme import Theme
from bot.rules.views import LockView
from bot.words import msg, plural


def clue_words(clue: Clue, theme: Theme) -> str:
    """One plain sentence, in the lock's theme."""
    if clue.action is None:
        return msg("It ends as it begins.") if clue.is_so else msg("It doesn't end as it begins.")
    action = action_label(theme, clue.action)
    if clue.before:
        pair = {"first": action, "second": action_label(theme, clue.before)}
        if clue.is_so:
            return msg("{first} comes somewhere before {second}.", **pair)
        return msg("{first} never comes before {second}.", **pair)
    return {
        (0, True): msg("It begins with {action}.", action=action),
        (0, False): msg("It doesn't begin with {action}.", action=action),
        (1, True): msg("The second action is {action}.", action=action),
        (1, False): msg("The second action isn't {action}.", action=action),
        (2, True): msg("It ends with {action}.", action=action),
        (2, False): msg("It doesn't end with {action}.", action=action),
    }[clue.step or 0, clue.is_so]


def clue_lines(clues: Iterable[Clue], theme: Theme) -> str:
    return lines(*("🔎 " + clue_words(clue, theme) for clue in clues))


def ignored_clues(lock: LockView, game: DialView) -> str | None:
    """After a jam: the clue that had ruled that guess out."""
    dial, happened = game.dial, lock.recent[-1].events if lock.recent else ()
    guess = next((event for event in happened if isinstance(event, Guessed) and event.result == "jam"), None)
    if guess is None or game.clues is None:
        return None
    guessed = frozenset(each for each in COMBINATIONS if each[: dial.step + 1] == (*dial.found, guess.action))
    clues = ruling_out(game.clues.found[: game.clues.in_time], guessed)
    if not clues:
        return None
    cause = plural("A clue had ruled that out:", "Together, these clues had ruled that out:", len(clues))
    return lines(cause, clue_lines(clues, game.theme))


def worked_out(lock: LockView, game: DialView) -> Card:
    left = [spelled(each, game.theme) for each in COMBINATIONS if each in game.dial.possible & game.known]
    fit = plural(
        "{count} combination fits all that you know:", "{count} combinations fit all that you know:", len(left)
    )
    return card(lines(heading("🔎", escape(lock.name)), fit, *("- " + each for each in left)), colour=GREY)

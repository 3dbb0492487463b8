"""The middle of a combination lock's card, and the buttons that play it."""

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.combination.words import difficulty_words, notes_words, rule_words, spelled
from bot.cards.parts import Button, Row
from bot.cards.text import dotted, escape, lines, percent, small
from bot.rules.combination.actions import ACTIONS, STEPS
from bot.rules.combination.game import DialView
from bot.rules.combination.moves import errors_to_spare
from bot.rules.combination.solver import ANY, chance_from
from bot.rules.views import LockView

GOAL = "Find three actions in order, never the same twice running."


def standing(lock: LockView, game: DialView) -> str:
    dial, theme = game.dial, game.theme
    if dial.ending:
        revealed = f"It was {spelled(game.revealed, theme)}." if game.revealed and dial.step < STEPS else None
        return lines(_steps(game) if dial.version else None, revealed, _make(game))
    if dial.offer:
        version = dial.offer.version
        chance = chance_from(replace(dial, version=version), game.notes or ANY)
        odds = f" ({percent(chance)})" if lock.settings.odds else ""
        d100 = f"{dial.offer.percent} or less opens it, and more {theme.jams} it"
        return lines(f"Play version {version.name}{odds}, or roll d100: {d100}.", _make(game))
    if dial.version is None:
        who = "The first thief to start" if dial.rule.difficulty.needs else "Starting"
        return lines(f"Tap Start. {who} fixes the version: how many slips this lock forgives.", _make(game))
    spare = f"Spare slips{' here' if dial.version.per_step else ''}: {errors_to_spare(dial)}"
    odds = f"Odds: {percent(chance_from(dial, game.notes or ANY))}" if lock.settings.odds else ""
    return lines(_steps(game), dotted(spare, odds), _make(game))


def rule_lines(game: DialView) -> str:
    dial = game.dial
    rule = rule_words(dial.offer.version if dial.offer else dial.version, dial.rule.quality, game.theme)
    version = f"Version {dial.version.name}" if dial.version else None
    difficulty = None if dial.rule.difficulty.own_version else difficulty_words(dial.rule, dial.number)
    return lines(small(f"{GOAL} {rule}".strip()), small(dotted(version, difficulty)))


def play_row(lock: LockView, game: DialView) -> Row:
    dial = game.dial
    if dial.offer:
        version = Button(f"Play {dial.offer.version.name}", ids.Play(lock.id, lock.revision, "version"), "primary")
        return Row((version, Button("Roll d100", ids.Play(lock.id, lock.revision, "d100"), "primary")))
    if dial.version is None:
        return Row((Button("Start", ids.Play(lock.id, lock.revision, "start"), "success"),))
    return Row(
        tuple(
            Button(
                game.theme.word(action).capitalize(),
                ids.Play(lock.id, lock.revision, "guess", action),
                "primary" if action in dial.playable else "secondary",
                disabled=action not in dial.playable,
            )
            for action in ACTIONS
        )
    )


def _steps(game: DialView) -> str:
    dial, word = game.dial, game.theme.word
    steps = [f"✅ {word(action).capitalize()}" for action in dial.found]
    if dial.step < STEPS:
        wrong = [word(action) for action in ACTIONS if action in dial.wrong]
        if dial.ending:
            steps.append(f"❌ not {' or '.join(wrong)}" if wrong else "⬜")
        elif len(dial.playable) == 1:
            steps.append(f"💡 {word(dial.playable[0]).capitalize()}")
        else:
            steps.append(f"❓ not {' or '.join(wrong)}" if wrong else "❓")
    return " → ".join(steps + ["⬜"] * (STEPS - len(steps)))


def _make(game: DialView) -> str | None:
    if not game.make:
        return None
    if game.notes is None:
        return f"📓 Make: {escape(game.make)}"
    return f"📓 {escape(game.make)}: {notes_words(game.notes, game.theme)}"

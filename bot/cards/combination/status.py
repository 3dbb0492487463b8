"""How a combination lock stands, in words: on its card, as alt text, and under More."""

from msgspec.structs import replace

from bot.cards.combination.words import difficulty_words, notes_words, rule_words, spelled
from bot.cards.game import status_word
from bot.cards.text import counted, dotted, escape, lines, percent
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
        played = dial.step == STEPS if dial.ending == "open" else dial.found or dial.wrong
        return lines(_steps(game) if played else None, revealed, _make(game))
    if dial.offer:
        version = dial.offer.version
        chance = chance_from(replace(dial, version=version), game.notes or ANY)
        odds = f" ({percent(chance)})" if lock.settings.odds else ""
        d100 = f"{dial.offer.percent} or less opens it, more {theme.jams} it"
        return lines(f"Play version {version.name}{odds}, or roll d100: {d100}.", _make(game))
    if not dial.found and not any(dial.errors):
        return lines(_lesson(game), _make(game))
    return lines(_steps(game), _slips(game), _make(game))


def rule_lines(game: DialView) -> str:
    dial = game.dial
    version = dial.offer.version if dial.offer else dial.version
    difficulty = None if dial.rule.difficulty.own_version else difficulty_words(dial.rule, dial.number)
    who = "The first thief to start" if dial.rule.difficulty.needs else "Starting"
    who = "How your own roll went" if dial.rule.difficulty.awaits_result else who
    return lines(
        f"**{dotted(f'Version {version.name}' if version else None, difficulty)}**",
        f"{GOAL} A wrong guess is a slip.",
        None if version or dial.ending else f"{who} fixes the version: how many slips this lock forgives.",
        rule_words(version, dial.rule.quality, game.theme),
    )


def alt_text(game: DialView) -> str:
    dial, word = game.dial, game.theme.word
    said = [f"Three steps and a padlock: {status_word(dial.status, game.theme).lower()}."]
    said += [f"Step {step} is {word(action)}." for step, action in enumerate(dial.found, 1)]
    if dial.told and not dial.ending:
        said.append(f"Step {dial.step + 1} will be {word(dial.told)}.")
    elif dial.wrong and dial.ending != "open":
        said.append(f"Step {dial.step + 1} is not {_ruled_out(game)}.")
    if dial.version and not dial.ending:
        said.append(f"{_slips(game)}.")
    return " ".join(said)


def _lesson(game: DialView) -> str:
    dial = game.dial
    if dial.version is None:
        if dial.rule.difficulty.awaits_result:
            return "Roll your own dice, tap Start, and guess three actions in order."
        if dial.rule.difficulty.needs:
            return "Guess three actions in order; a better thief gets more tries."
        return "Guess three actions in order; Start shows how hard it is."
    if dial.rule.quality == "cracked":
        return "Guess three actions in order; it is cracked, so any first one will do."
    if spare := errors_to_spare(dial):
        where = " on this step" if dial.version.per_step else ""
        return f"Guess three actions in order, with {counted(spare, 'slip')} to spare{where}."
    return f"Guess three actions in order; the first slip {game.theme.jams} it."


def _slips(game: DialView) -> str:
    spare, version = errors_to_spare(game.dial), game.dial.version
    if not spare:
        return f"The next slip {game.theme.jams} it"
    return f"{counted(spare, 'slip')} to spare{' on this step' if version and version.per_step else ''}"


def _steps(game: DialView) -> str:
    dial, word = game.dial, game.theme.word
    steps = [f"✅ {word(action).capitalize()}" for action in dial.found]
    if dial.step < STEPS:
        if dial.ending:
            steps.append(f"❌ not {_ruled_out(game)}" if dial.wrong else "⬜")
        elif len(dial.playable) == 1:
            steps.append(f"💡 {word(dial.playable[0]).capitalize()}")
        else:
            steps.append(f"❓ not {_ruled_out(game)}" if dial.wrong else "❓")
    return " → ".join(steps + ["⬜"] * (STEPS - len(steps)))


def _ruled_out(game: DialView) -> str:
    return " or ".join(game.theme.word(action) for action in ACTIONS if action in game.dial.wrong)


def _make(game: DialView) -> str | None:
    if not game.make:
        return None
    if game.notes is None:
        return f"📓 Make: {escape(game.make)}"
    return f"📓 {escape(game.make)}: {notes_words(game.notes, game.theme)}"

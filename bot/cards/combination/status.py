"""How a combination lock stands, in words: on its card, as alt text, and under More."""

from functools import lru_cache

from msgspec.structs import replace

from bot.cards.combination.clues import clue_lines, ignored_clues
from bot.cards.combination.words import action_label, difficulty_words, notes_words, rule_words, spelled
from bot.cards.game import status_word
from bot.cards.text import bold, dotted, escape, lines, percent, small
from bot.rules import events
from bot.rules.combination.actions import ACTIONS, STEPS
from bot.rules.combination.game import DialView
from bot.rules.combination.moves import errors_to_spare
from bot.rules.combination.solver import chance_from
from bot.rules.combination.theme import themed
from bot.rules.views import LockView
from bot.words import joined, labelled, layout, msg, one_of, plural, sentences

GOAL = msg("Guess three actions in order.")
_NO_REPEATS = msg("No action comes twice running.")


def standing(lock: LockView, game: DialView) -> str:
    dial, theme = game.dial, game.theme
    if dial.ending:
        told = game.revealed if dial.step < STEPS else None
        revealed = msg("It was {combination}.", combination=spelled(told, theme)) if told else None
        played = dial.step == STEPS if dial.ending == "open" else dial.found or dial.wrong
        return lines(_steps(game) if played else None, ignored_clues(lock, game), revealed, _make(game))
    if dial.offer:
        odds = percent(chance_from(replace(dial, version=dial.offer.version), game.known))
        guess = msg("Guessing opens it {chance} of the time.", chance=odds) if lock.settings.odds else None
        d100 = msg(
            "A d100 opens it on {most} or less, and else {jams} it.", most=dial.offer.percent, jams=themed(theme.jams)
        )
        return lines(sentences(guess or msg("You may guess its three actions."), d100), _clues(game), _make(game))
    just_forced = any(isinstance(event, events.Forced) for entry in lock.recent for event in entry.events)
    return _guessing(game, just_forced)


@lru_cache(maxsize=256)
def _guessing(game: DialView, just_forced: bool) -> str:
    """Kept, since locks pass through the same few states."""
    dial = game.dial
    said = (_steps(game), _slips(game)) if dial.found or any(dial.errors) else (GOAL, _lesson(game))
    if game.clues:  # Room is short, and whoever has come this far knows the game.
        return lines(said[0], _clues(game), _brief_slips(game), small(_NO_REPEATS), _make(game))
    return lines(*said, None if just_forced else small(_NO_REPEATS), _make(game))


@lru_cache(maxsize=256)
def prospects(game: DialView) -> str:
    chance = percent(chance_from(game.dial, game.known))
    if game.clues and game.clues.found:
        return msg("{chance} if you use the clues", chance=chance)
    return msg("{chance} to open", chance=chance)


def _clues(game: DialView) -> str | None:
    if game.clues is None:
        return None
    return clue_lines(game.clues.found, game.theme) or msg("🔎 You have no clues to it yet.")


def _brief_slips(game: DialView) -> str | None:
    dial = game.dial
    if dial.version is None or errors_to_spare(dial) or dial.status == "stiff" or dial.rule.quality == "cracked":
        return _slips(game) if dial.found or any(dial.errors) else _lesson(game)
    return msg("One wrong guess {jams} it.", jams=themed(game.theme.jams))


def rule_lines(game: DialView) -> str:
    dial = game.dial
    version = dial.offer.version if dial.offer else dial.version
    difficulty = None if dial.rule.difficulty.own_version else difficulty_words(dial.rule, dial.number)
    if dial.rule.difficulty.awaits_result:
        fixes = msg("How your own roll went fixes the version: how many slips this lock forgives.")
    elif dial.rule.difficulty.needs:
        fixes = msg("The first thief to start fixes the version: how many slips this lock forgives.")
    else:
        fixes = msg("Starting fixes the version: how many slips this lock forgives.")
    return lines(
        bold(dotted(msg("Version {name}", name=version.name) if version else None, difficulty)),
        sentences(GOAL, _NO_REPEATS, msg("A wrong guess is a slip.")),
        None if version or dial.ending else fixes,
        rule_words(version, dial.rule.quality, game.theme),
    )


@lru_cache(maxsize=256)
def alt_text(game: DialView) -> str:
    dial, word = game.dial, game.theme.word
    said = [msg("Three steps and a padlock: {status}.", status=status_word(dial.status, game.theme))]
    said += [msg("Step {step} is {action}.", step=step, action=word(each)) for step, each in enumerate(dial.found, 1)]
    for step, left in enumerate(game.by_step[dial.step :] if not dial.ending else (), dial.step + 1):
        if len(left) == 1:
            said.append(msg("Step {step} will be {action}.", step=step, action=word(left[0])))
    if dial.wrong and dial.ending != "open" and (dial.ending or len(game.likely) > 1):
        said.append(msg("Step {step} is not {actions}.", step=dial.step + 1, actions=_ruled_out(game)))
    return sentences(*said, _slips(game) if dial.version and not dial.ending else None)


def _lesson(game: DialView) -> str:
    """Two lines of a phone, as `_slips` is, so that the buttons stay put."""
    dial = game.dial
    if dial.version is None:
        if dial.rule.difficulty.awaits_result:
            return msg("First roll your own dice, and then tap Start.")
        if dial.rule.difficulty.needs:
            return msg("The better the thief, the more it forgives.")
        return msg("Start shows how many wrong guesses it forgives.")
    return msg("It is cracked, so any first action will do.") if dial.rule.quality == "cracked" else _slips(game)


def _slips(game: DialView) -> str:
    dial, spare = game.dial, errors_to_spare(game.dial)
    stiff, jams = themed(game.theme.stiff), themed(game.theme.jams)
    by_step = dial.version is not None and dial.version.per_step is not None
    if dial.status != "stiff":
        if not spare:
            return msg("It forgives nothing: one wrong guess {jams} it.", jams=jams)
        if by_step:
            return plural(
                "On this step, it forgives {count} wrong guess.",
                "On this step, it forgives {count} wrong guesses.",
                spare,
            )
        return plural(
            "It forgives {count} wrong guess; another {jams} it.",
            "It forgives {count} wrong guesses; another {jams} it.",
            spare,
            jams=jams,
        )
    if not spare:
        return msg("It is {stiff}: the next wrong guess {jams} it.", stiff=stiff, jams=jams)
    if by_step:
        return plural(
            "It is {stiff}, but this step forgives {count} wrong guess.",
            "It is {stiff}, but this step forgives {count} wrong guesses.",
            spare,
            stiff=stiff,
        )
    return plural(
        "It is {stiff}, but forgives {count} more wrong guess.",
        "It is {stiff}, but forgives {count} more wrong guesses.",
        spare,
        stiff=stiff,
    )


def _steps(game: DialView) -> str:
    dial, theme = game.dial, game.theme
    steps = ["✅ " + action_label(theme, action) for action in dial.found]
    if dial.step < STEPS:
        ruled_out = msg("not {actions}", actions=_ruled_out(game)) if dial.wrong else None
        if dial.ending:
            steps.append("❌ " + ruled_out if ruled_out else "⬜")
        elif len(dial.playable) == 1:
            steps.append("💡 " + action_label(theme, dial.playable[0]))
        else:
            steps.append(sentences("❓", ruled_out))
    return joined(" → ", steps + ["⬜"] * (STEPS - len(steps)))


def _ruled_out(game: DialView) -> str:
    return one_of(game.theme.word(action) for action in ACTIONS if action in game.dial.wrong)


def _make(game: DialView) -> str | None:
    if not game.make:
        return None
    if game.notes is None:
        return msg("📓 Make: {make}", make=escape(game.make))
    return layout("📓 {}", labelled(escape(game.make), notes_words(game.notes, game.theme)))

"""A combination lock's rule and odds in plain words, for cards, autocomplete and the command line."""

from bot.cards.text import exactly, percent, signed
from bot.rules.combination.actions import Combination
from bot.rules.combination.events import RollResult
from bot.rules.combination.kinds import CombinationRule
from bot.rules.combination.notebook import by_step
from bot.rules.combination.odds import LockOdds, PossibleStart, chance
from bot.rules.combination.solver import Candidates
from bot.rules.combination.theme import Theme
from bot.rules.combination.version import AUTOMATIC, IMPOSSIBLE, JAMS, Quality, Version
from bot.rules.rulebook import Rulebook

_HELP = {
    "rule-out-first": "One wrong first action is ruled out.",
    "tell-first": "The first action is told.",
    "tell-second": "The second action is told once reached.",
}
QUALITIES = {
    "cracked": "Cracked: any action that you can play passes the first step.",
    "weathered": "Weathered: the first slip that should end it only makes it {stiff}.",
    "secured": "Secured: the first slip {jams} it.",
    "spiked": "Spiked: every slip deals d4 damage.",
}
RESULT_NAMES: dict[RollResult, str] = {
    "critical": "critical success",
    "full": "full success",
    "partial": "partial success",
    "failure": "failure",
    "fumble": "critical failure",
}
_NO_GAME = {IMPOSSIBLE: "Impossible.", AUTOMATIC: "Opens at once.", JAMS: "Jams at once."}


def rule_words(version: Version | None, quality: Quality | None, theme: Theme) -> str:
    sentences = (
        version.rule if version and quality != "secured" else "",
        QUALITIES[quality] if quality else "",
        _HELP[version.help] if version and version.help else "",
    )
    return " ".join(filter(None, sentences)).format(stiff=theme.stiff, jams=theme.jams)


def difficulty_words(rule: CombinationRule, number: int | None = None) -> str:
    words = rule.difficulty.write()
    if rule.difficulty.rolls_to_start:
        words = words.replace("test", "d20 test against DC")
    if number is not None:
        words += f" at level {number}" if rule.difficulty.needs == "level" else f" at {signed(number)}"
    result = RESULT_NAMES[rule.difficulty.claimed] if rule.difficulty.claimed else None
    return ", ".join(filter(None, (words, result, rule.edge, "reliable" * rule.reliable, "exact odds" * rule.exact)))


def spelled(combination: Combination, theme: Theme) -> str:
    return " → ".join(map(theme.word, combination))


def notes_words(notes: Candidates, theme: Theme) -> str:
    steps = by_step(notes)
    if all(len(step) == 3 for step in steps):
        return "no notes yet"
    return " → ".join("?" if len(step) == 3 else "/".join(map(theme.word, step)) for step in steps)


def chance_words(rule: CombinationRule, book: Rulebook) -> str:
    """Where it depends on the thief, for a weak, a middling and a strong one."""
    needed = rule.difficulty.needs
    if rule.difficulty.awaits_result:
        labels: dict[RollResult, str] = {"full": "a full success", "partial": "a partial one", "failure": "a failure"}
        return ", ".join(f"{percent(chance(rule.with_result(each), 0, book))} on {labels[each]}" for each in labels)
    if needed is None:
        return percent(chance(rule, 0, book))
    numbers = {f"level {n}": n for n in (1, 5, 9)} if needed == "level" else {signed(n): n for n in (3, 6, 9)}
    return ", ".join(f"{percent(chance(rule, number, book))} at {label}" for label, number in numbers.items())


def odds_lines(rows: tuple[LockOdds, ...], theme: Theme) -> list[str]:
    """Plain text: the first line is a heading, and an indented one a detail."""
    if len(rows) == 1:
        return _in_full(rows[0], theme)
    quality = rows[0].rule.quality
    heading = f"Odds with best play{f' on a {quality} lock' if quality else ''}"
    return [
        heading,
        *([rule_words(None, quality, theme)] if quality else []),
        *(_in_brief(odds, theme) for odds in rows),
    ]


def ways_words(odds: LockOdds, theme: Theme) -> str:
    """The version and its rule; a line for each, where starting may give several."""
    often = "{} of the time: " if len(odds.ways) > 1 else ""
    return "\n".join(often.format(percent(way.weight)) + _way(way, odds.rule.quality, theme) for way in odds.ways)


def _in_full(odds: LockOdds, theme: Theme) -> list[str]:
    found = [f"{difficulty_words(odds.rule, odds.number)}: opens {exactly(odds.chance)}", ways_words(odds, theme)]
    if odds.plain is not None:
        found.append(f"A plain roll would succeed {percent(odds.plain)} of the time.")
    if odds.d100:
        found.append(f"At this level the thief may roll d100 instead, opening on {odds.d100} or less.")
    return found


def _in_brief(odds: LockOdds, theme: Theme) -> str:
    name = difficulty_words(odds.rule, odds.number)
    if odds.plain is None:
        quality = odds.rule.quality if odds.rule.quality == "secured" else None
        if odds.rule.difficulty.claimed:
            return f"{name}: {exactly(odds.chance)}\n  {_way(odds.ways[0], quality, theme)}"
        return f"{name}: {exactly(odds.chance)}\n  {rule_words(odds.ways[0].version, quality, theme)}"
    plays = " or ".join(way.rung for way in odds.ways)
    return f"{name}: {exactly(odds.chance)}\n  Plays {plays}. A plain roll: {percent(odds.plain)}."


def _way(way: PossibleStart, quality: Quality | None, theme: Theme) -> str:
    return f"Version {way.rung}. {rule_words(way.version, quality, theme)}" if way.version else _NO_GAME[way.rung]

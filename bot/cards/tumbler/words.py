"""A tumbler lock's rules and odds in plain words, for cards and the command line."""

from collections.abc import Sequence

from bot.cards.text import dotted, percent
from bot.cards.thieves.picks import picks_words
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Kit, Sheet
from bot.rules.tumbler.board import Effect
from bot.rules.tumbler.design import TumblerDesign
from bot.rules.tumbler.maps import Cubes, HiddenTrap
from bot.rules.tumbler.odds import Question, TumblerOdds, ask, estimate
from bot.words import decimal, from_data, joined, msg, percentage, plural

ARROWS = {1: "↗\ufe0e", 2: "↘\ufe0e", 3: "↙\ufe0e", 4: "↖\ufe0e"}
"""With the selector that keeps a phone from drawing them as emoji."""
EFFECT_WORDS: dict[Effect, str] = {
    "standard": msg("A sprung trap damages the lock, makes noise or hurts."),
    "lost-turn": msg("A sprung trap costs a turn, makes noise or hurts."),
    "explosive": msg("A sprung trap blows the lock apart."),
    "acid": msg("A sprung trap fuses the lock shut."),
}
_EFFECTS = {"lost-turn": msg("lost-turn effect"), "explosive": msg("explosive effect"), "acid": msg("acid effect")}


def place_name(tumbler: int) -> str:
    return msg("tumbler {number}", number=tumbler) if tumbler else msg("an empty cube")


def count_words(counts: Sequence[int]) -> str:
    """As in "5 or 6 tumblers"."""
    if len(counts) > 1:
        return msg("{least} or {most} tumblers", least=counts[0], most=counts[-1])
    return plural("{count} tumbler", "{count} tumblers", counts[0])


def turns_words(count: int) -> str:
    return plural("{count} turn", "{count} turns", count)


def traps_words(cubes: Cubes, traps: tuple[HiddenTrap, ...]) -> str:
    found = []
    for trap in traps[:12]:
        cube = cubes[trap.cube]
        if not cube.tumbler:
            found.append(
                msg(
                    "level {level} on the passage at row {row}, column {column}",
                    level=trap.level,
                    row=cube.row + 1,
                    column=cube.column + 1,
                )
            )
        elif trap.posing:
            found.append(msg("level {level} posing as tumbler {number}", level=trap.level, number=cube.tumbler))
        else:
            found.append(msg("level {level} on tumbler {number}", level=trap.level, number=cube.tumbler))
    return joined("; ", (*found, msg("and {count} more", count=len(traps) - 12) if len(traps) > 12 else None))


def design_words(design: TumblerDesign) -> str:
    rule = design.rule
    return dotted(
        count_words(design.tumblers),
        msg("manual movement") if rule.movement == "manual" else msg("{dice} movement", dice=rule.movement),
        msg("random traps") if rule.random_traps else msg("no random traps"),
        _EFFECTS.get(rule.effect),
        turns_words(rule.turns) if rule.turns else None,
        msg("needs a fine pick") if rule.needs_fine else None,
    )


def difficulty_in_words(design: TumblerDesign, book: Rulebook) -> str:
    question = ask(design, Sheet(), Kit().standard.count, book)
    chance, thief = estimate(question), _thief(question)
    if chance >= 0.9:
        return msg("Easy going: {thief} nearly always opens it.", thief=thief)
    if chance >= 0.65:
        return msg("A fair test: {thief} usually opens it.", thief=thief)
    if chance >= 0.35:
        return msg("Tough: {thief} opens it about half the time.", thief=thief)
    if chance >= 0.1:
        return msg("Very tough: {thief} seldom opens it.", thief=thief)
    return msg("Brutal: {thief} hardly ever opens it.", thief=thief)


def odds_lines(question: Question, odds: TumblerOdds) -> list[str]:
    """Plain text, the first line a heading."""
    found = [
        msg("Opens {chance} of the time", chance=percent(odds.chance)),
        design_words(question.design),
        msg("For {thief}, playing as Auto does.", thief=_thief(question)),
        msg(
            "On average: {turns} turns, {noise} noise, {damage} damage.",
            turns=decimal(odds.turns, 1),
            noise=decimal(odds.noise, 1),
            damage=decimal(odds.damage, 1),
        ),
        plural(
            "This is from {count} simulated game, and may be off by {margin}.",
            "This is from {count} simulated games, and may be off by {margin}.",
            odds.games,
            margin=percentage(round(odds.margin * 100, 1), 1),
        ),
    ]
    if odds.out_of_budget:
        found.append(msg("This lock is so slow that fewer games were played, so the figure is rougher than usual."))
    return found


def _thief(question: Question) -> str:
    rank, grade = next(iter(question.skills.values())).rank, question.kit.in_hand
    picks = picks_words(question.kit.picks(grade).count, grade)
    if rank[0] in "AEIOU":
        return msg("an {rank} with {picks}", rank=from_data(rank), picks=picks)
    return msg("a {rank} with {picks}", rank=from_data(rank), picks=picks)

"""A tumbler lock's rules and odds in plain words, for cards and the command line."""

from bot.cards.text import counted, dotted, percent
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Kit, Sheet
from bot.rules.tumbler.board import Effect
from bot.rules.tumbler.design import TumblerDesign
from bot.rules.tumbler.maps import Cubes, HiddenTrap
from bot.rules.tumbler.odds import Question, TumblerOdds, ask, estimate

ARROWS = {1: "↗\ufe0e", 2: "↘\ufe0e", 3: "↙\ufe0e", 4: "↖\ufe0e"}
"""With the selector that keeps a phone from drawing them as emoji."""

EFFECT_WORDS: dict[Effect, str] = {
    "standard": "damages the lock, makes noise or hurts",
    "lost-turn": "costs a turn, makes noise or hurts",
    "explosive": "blows the lock apart",
    "acid": "fuses the lock shut",
}
_DIFFICULTIES = (
    (0.9, "Easy going", "nearly always opens it"),
    (0.65, "A fair test", "usually opens it"),
    (0.35, "Tough", "opens it about half the time"),
    (0.1, "Very tough", "seldom opens it"),
    (0.0, "Brutal", "hardly ever opens it"),
)


def place_name(tumbler: int) -> str:
    return f"tumbler {tumbler}" if tumbler else "a passage"


def traps_words(cubes: Cubes, traps: tuple[HiddenTrap, ...]) -> str:
    found = []
    for trap in traps[:12]:
        cube = cubes[trap.cube]
        where = (
            f"tumbler {cube.tumbler}" if cube.tumbler else f"passage at row {cube.row + 1}, column {cube.column + 1}"
        )
        found.append(f"level {trap.level} {'posing as' if trap.posing else 'on'} {where}")
    return "; ".join(found) + (f"; and {len(traps) - 12} more" if len(traps) > 12 else "")


def design_words(design: TumblerDesign) -> str:
    rule = design.rule
    return dotted(
        " or ".join([*map(str, design.tumblers[:-1]), counted(design.tumblers[-1], "tumbler")]),
        f"{rule.movement} movement",
        "random traps" if rule.random_traps else "no random traps",
        None if rule.effect == "standard" else f"{rule.effect} effect",
        counted(rule.turns, "turn") if rule.turns else None,
        "needs a fine pick" if rule.needs_fine else None,
    )


def difficulty_in_words(design: TumblerDesign, book: Rulebook) -> str:
    question = ask(design, Sheet(), Kit().standard.count, book)
    chance = estimate(question)
    _, word, how_often = next(each for each in _DIFFICULTIES if chance >= each[0])
    return f"{word}: {_thief(question)} {how_often}."


def odds_lines(question: Question, odds: TumblerOdds) -> list[str]:
    """Plain text, the first line a heading."""
    found = [
        f"Opens {percent(odds.chance)} of the time, ±{odds.margin * 100:.1f} points",
        design_words(question.design),
        f"For {_thief(question)}, playing as Auto does.",
        f"On average: {odds.turns:.1f} turns, {odds.noise:.1f} noise, {odds.damage:.1f} damage.",
        f"From {counted(odds.games, 'simulated game')}; the margin is for 95% confidence.",
    ]
    if odds.out_of_budget:
        found.append("This lock is so slow that the budget of turns ran out, so the margin is wider than it would be.")
    return found


def _thief(question: Question) -> str:
    rank, grade = next(iter(question.skills.values())).rank, question.kit.in_hand
    return (
        f"{'an' if rank[0] in 'AEIOU' else 'a'} {rank} with {counted(question.kit.picks(grade).count, f'{grade} pick')}"
    )

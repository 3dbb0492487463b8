"""Making a combination lock, and fixing its version when the first thief starts."""

from typing import Literal

from bot.rules import events
from bot.rules.combination import ladder
from bot.rules.combination.dial import Combination, CombinationLock, CombinationRule, Dial, Named, Offer, OpeningTest
from bot.rules.combination.difficulty import write_difficulty
from bot.rules.combination.moves import DialChange, changed, ended, fix_version
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.refusals import CannotPlay, NeedsNumber, Refusal
from bot.rules.rulebook import AUTOMATIC, IMPOSSIBLE, Rulebook
from bot.rules.thief import Sheet


def new_combination_lock(
    rule: CombinationRule, combination: Combination, book: Rulebook, dice: Dice
) -> CombinationLock:
    """Where neither the thief nor a draw can change the version, the lock needs no starting."""
    lock = CombinationLock(Dial(rule), combination)
    if isinstance(rule.difficulty, Named):
        return fix_version(lock, rule.difficulty.version, dice)[0]
    if ladder.number_needed(rule.difficulty) is None:
        rung, *others = ladder.rungs(rule, 0, book)
        if not others and rung in book.versions:
            return fix_version(lock, book.versions[rung], dice)[0]
    return lock


def start(lock: CombinationLock, sheet: Sheet, book: Rulebook, dice: Dice) -> DialChange:
    dial, rule = lock.public, lock.public.rule
    if dial.version or dial.offer or dial.ending:
        raise Refusal("This lock has already been started.")
    needed = ladder.number_needed(rule.difficulty)
    number: int | None = getattr(sheet, needed) if needed else None
    if needed and number is None:
        raise NeedsNumber(needed)

    rung, rolled = _draw_rung(rule, number or 0, book, dice)
    if rung == IMPOSSIBLE:
        difficulty = write_difficulty(rule.difficulty)
        if needed == "modifier":
            raise CannotPlay(f"{difficulty} is impossible at {number:+}. A thief with a better bonus may still try.")
        raise CannotPlay(f"This lock is impossible to pick ({difficulty}). You will need another way in.")
    lock = changed(lock, number=number)
    if rung not in book.versions:
        ending: Literal["open", "jammed"] = "open" if rung == AUTOMATIC else "jammed"
        return ended(lock, ending, *rolled, events.Started(None, number, ending))
    if percent := ladder.d100_percent(rule, number or 0, book):
        return changed(lock, offer=Offer(book.versions[rung], percent)), [events.Started(None, number)]
    lock, helped = fix_version(lock, book.versions[rung], dice)
    return lock, [*rolled, events.Started(rung, number), *helped]


def take_offer(lock: CombinationLock, *, d100: bool, dice: Dice) -> DialChange:
    offer = lock.public.offer
    if offer is None:
        raise Refusal("This lock has no such choice to make.")
    if d100:
        roll = dice(100)
        return ended(lock, "open" if roll <= offer.percent else "jammed", events.RolledPercent(roll, offer.percent))
    lock, helped = fix_version(lock, offer.version, dice)
    return lock, [events.Started(offer.version.name, lock.public.number), *helped]


def _draw_rung(rule: CombinationRule, number: int, book: Rulebook, dice: Dice) -> tuple[ladder.Rung, list[Event]]:
    if isinstance(rule.difficulty, OpeningTest):
        rolls = tuple(dice(20) for _ in range(2 if rule.edge else 1))
        kept, dc = ladder.keep(rolls, rule.edge), rule.difficulty.dc
        return ladder.tested_rung(kept, number, dc, book), [events.Tested(rolls, kept, number, dc)]
    weights = ladder.rungs(rule, number, book)
    *worse, better = weights
    if not worse:
        return better, []
    up_to, sides = weights[better].as_integer_ratio()
    roll = dice(sides)
    return better if roll <= up_to else worse[0], [events.Drawn(sides, roll, up_to)]

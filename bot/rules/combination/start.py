"""Making a combination lock, and fixing its version when the first thief starts."""

from typing import Literal

from msgspec.structs import replace

from bot.rules.boosts import Boost, edge_after
from bot.rules.combination import events
from bot.rules.combination.actions import Combination
from bot.rules.combination.dial import CombinationLock, Dial, Offer
from bot.rules.combination.kinds import CombinationRule
from bot.rules.combination.moves import DialChange, changed, ended, fix_version
from bot.rules.combination.version import AUTOMATIC, IMPOSSIBLE
from bot.rules.dice import Dice
from bot.rules.events import BaseEvent, TurnedAway
from bot.rules.refusals import CannotPlay, NeedsNumber, NeedsResult, Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Sheet
from bot.words import msg


def new_combination_lock(
    rule: CombinationRule, combination: Combination, book: Rulebook, dice: Dice
) -> CombinationLock:
    """Where neither the thief nor a draw can change the version, the lock needs no starting."""
    lock = CombinationLock(Dial(rule), combination)
    if version := rule.difficulty.own_version:
        return fix_version(lock, version, dice)[0]
    if rule.difficulty.needs is None and not rule.difficulty.awaits_result:
        rung, *others = rule.rungs(0, book)
        if not others and rung in book.versions:
            return fix_version(lock, book.versions[rung], dice)[0]
    return lock


def start(
    lock: CombinationLock, sheet: Sheet, book: Rulebook, dice: Dice, boost: Boost | None = None, result: str = ""
) -> DialChange:
    """`result` is how the player's own roll went, where the lock asks."""
    dial, rule = lock.public, lock.public.rule.for_thief(sheet)
    if dial.version or dial.offer or dial.ending:
        raise Refusal(msg("This lock has already been started."))
    if boost and not rule.difficulty.takes_edge:
        raise Refusal(msg("Only a DC or a test can be boosted."))
    needed, number = rule.difficulty.needs, number_for(rule, sheet)
    if rule.difficulty.awaits_result:
        if result not in events.ROLL_RESULTS:
            raise NeedsResult
        rule = rule.with_result(result)
    rolled: list[BaseEvent] = []
    if boost:
        rolled.append(boosted := boost.roll(dice, rule.edge))
        rule, number = replace(rule, edge=edge_after(boosted, rule.edge)), (number or 0) + boosted.total

    rung, drawn = rule.difficulty.start(rule, number or 0, book, dice)
    rolled += drawn
    if rung == IMPOSSIBLE:
        if boost:  # Its dice were rolled, so this is a tap for the log.
            return lock, [*rolled, TurnedAway(number or 0)]
        difficulty = rule.difficulty.write()
        if needed == "modifier":
            raise CannotPlay(
                msg(
                    "{difficulty} is impossible at {modifier}. A thief with a better bonus may still try.",
                    difficulty=difficulty,
                    modifier=f"{number:+}",
                )
            )
        raise CannotPlay(
            msg("This lock is impossible to pick ({difficulty}). You will need another way in.", difficulty=difficulty)
        )
    lock = changed(lock, rule=rule, number=number)
    if rung not in book.versions:
        ending: Literal["open", "jammed"] = "open" if rung == AUTOMATIC else "jammed"
        return ended(lock, ending, *rolled, events.Started(None, number, ending))
    if percent := rule.d100(number or 0, book):
        return changed(lock, offer=Offer(book.versions[rung], percent)), [events.Started(None, number)]
    lock, helped = fix_version(lock, book.versions[rung], dice)
    return lock, [*rolled, events.Started(rung, number), *helped]


def number_for(rule: CombinationRule, sheet: Sheet) -> int | None:
    """The modifier or level that the lock goes by, if it goes by one."""
    needed = rule.difficulty.needs
    number: int | None = getattr(sheet, needed) if needed else None
    if needed and number is None:
        raise NeedsNumber(needed)
    return number


def take_offer(lock: CombinationLock, *, d100: bool, dice: Dice) -> DialChange:
    offer = lock.public.offer
    if offer is None:
        raise Refusal(msg("This lock has no such choice to make."))
    if d100:
        roll = dice(100)
        return ended(lock, "open" if roll <= offer.percent else "jammed", events.RolledPercent(roll, offer.percent))
    lock, helped = fix_version(lock, offer.version, dice)
    return lock, [events.Started(offer.version.name, lock.public.number), *helped]

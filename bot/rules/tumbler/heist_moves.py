"""The moves that only a heist has, since only there does noise cost anything."""

from msgspec.structs import replace

from bot.rules.dice import Dice
from bot.rules.events import Noise
from bot.rules.game import Played
from bot.rules.refusals import CannotPlay, Refusal
from bot.rules.status import check_not_ended
from bot.rules.thief import Kit, Picks, Skill
from bot.rules.tumbler import events
from bot.rules.tumbler.board import Board, TumblerLock
from bot.rules.tumbler.moves import check_able
from bot.rules.tumbler.turn import RUSH_UP_TO, take_turn, target
from bot.words import msg

IMPROVISE_NOISE = 2


def can_rush(board: Board, bonus: int) -> bool:
    return board.due in ("roll", "disarm") and target(board.difficulty, bonus) <= RUSH_UP_TO


def rush(lock: TumblerLock, kit: Kit, skill: Skill, dice: Dice) -> Played[TumblerLock]:
    check_able(lock.public, kit, skill)
    if not can_rush(lock.public, skill.bonus):
        raise CannotPlay(
            msg(
                "You can rush only a roll or a disarm, and only at a target of {highest} or less. Tap {button}.",
                highest=RUSH_UP_TO,
                button=msg("Roll"),
            )
        )
    played = take_turn(lock, kit, skill, dice, rush=True)
    return Played(played.lock, played.kit, [events.Rushed(), *played.events])


def can_improvise(board: Board, kit: Kit) -> bool:
    return not kit.stocked and not board.rule.needs_fine


def improvise(lock: TumblerLock, kit: Kit, skill: Skill) -> Played[TumblerLock]:
    check_not_ended(lock.public.ending)
    if kit.stocked:
        raise Refusal(msg("You still have a pick, so there is no need to improvise one."))
    if not can_improvise(lock.public, kit):
        raise CannotPlay(msg("This lock needs a fine pick, and an improvised one won't do."))
    kit = replace(kit, standard=Picks(1), in_hand="standard")
    check_able(lock.public, kit, skill)
    return Played(lock, kit, [events.Improvised(), Noise(IMPROVISE_NOISE, "improvise")])

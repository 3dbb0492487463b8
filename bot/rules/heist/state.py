"""A heist: one noise meter for a run of locks."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import events
from bot.rules.events import BaseEvent
from bot.rules.tumbler import events as tumbler_events
from bot.rules.typed import Options, read_choice, read_number

MOST_LOCKS = 100
ALARMS = (2, 20)
JAM_NOISE = 2
SNAP_NOISE = 1

Heard = Literal["mistakes", "traps"]
Pace = Literal["players", "gm"]
Stage = Literal["draft", "running", "won", "lost", "ended"]


class HeistRule(Struct, frozen=True):
    alarm: int = 6
    heard: Heard = "mistakes"
    pace: Pace = "players"


class Heist(Struct, frozen=True):
    """Holds no secret: the rows still to be posted are stored apart."""

    id: int
    place: int
    channel: int
    gm: int
    """In a solo heist, whoever started it."""
    solo: bool
    name: str
    rule: HeistRule
    difficulty: str = ""
    sample: str = ""
    warnings: tuple[str, ...] = ()
    stage: Stage = "draft"
    noise: int = 0
    alarm_sounded: bool = False
    posted: int = 0
    waiting: int = 0
    newest: int | None = None

    @property
    def guards(self) -> Literal["calm", "suspicious", "alarm"]:
        if self.noise >= self.rule.alarm:
            return "alarm"
        return "suspicious" if self.noise >= -(-self.rule.alarm // 2) else "calm"


def read_heist_rule(options: Options, alarm: int = HeistRule().alarm) -> HeistRule:
    return HeistRule(
        read_number(options, "alarm", *ALARMS) or alarm,
        read_choice(options, "noise", get_args(Heard)) or "mistakes",
        read_choice(options, "pace", get_args(Pace)) or "players",
    )


def after_tap(heist: Heist, happened: Sequence[BaseEvent], *, removed: bool = False) -> tuple[Heist, list[BaseEvent]]:
    """The heist after one tap on one of its locks, and that tap's events with the heist's own added.

    `removed` is for a lock that was taken away while still in play.
    """
    logged = list(happened)
    ending = next((event.ending for event in happened if isinstance(event, events.Ended)), None)
    finished = ending is not None or removed
    last = finished and not heist.waiting
    if heist.rule.heard == "mistakes":
        snaps = sum(isinstance(event, tumbler_events.Worn) and event.snapped for event in happened)
        logged += [events.Noise(SNAP_NOISE, "snap")] * snaps
        if ending == "jammed":
            logged.append(events.Noise(JAM_NOISE, "jam"))
        elif heist.solo and finished and ending != "open" and not last:
            logged.append(events.Noise(JAM_NOISE, "forced"))
    heist, rang = change_noise(heist, noise_in(logged))
    if rang:
        logged.append(events.Alarm())
    if heist.solo and (rang or last):
        heist = replace(heist, stage="won" if ending == "open" and not rang else "lost")
    return heist, logged


def change_noise(heist: Heist, change: int) -> tuple[Heist, bool]:
    """Also says whether this change reached the alarm."""
    noise = max(0, heist.noise + change)
    rang = heist.noise < heist.rule.alarm <= noise
    return replace(heist, noise=noise, alarm_sounded=heist.alarm_sounded or rang), rang


def noise_in(happened: Sequence[BaseEvent]) -> int:
    return sum(event.amount for event in happened if isinstance(event, events.Noise))

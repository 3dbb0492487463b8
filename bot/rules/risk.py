"""What failing a row costs, in place of its usual noise."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice
from bot.rules.events import BaseEvent, Caught, Harmed, Noise
from bot.rules.refusals import BadValue
from bot.rules.typed import is_blank, loose_key, plain_dice, quoted, says_no
from bot.words import msg

MOST_NOISE = 20
_BETWEEN = re.compile(r"\s*(?:[,;&+]|\band\b)\s*")
_DAMAGE = re.compile(r"(?:(?:(\d{1,2}) ?)?d(\d{1,3})(?: ?([-+]) ?(\d{1,3}))?|(\d{1,3})) ?(?:damage|dmg)\b")


class Damage(Struct, frozen=True, omit_defaults=True):
    count: int = 0
    sides: int = 0
    flat: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + f"{self.flat:+}" * bool(self.flat) if self.count else str(self.flat)


class Risk(Struct, frozen=True, omit_defaults=True):
    blocks: bool = False
    caught: bool = False
    noise: int | None = None
    damage: tuple[Damage, ...] = ()

    def as_played(self, *, solo: bool) -> "Risk | None":
        """Solo, damage means nothing, so a risk of that alone leaves the usual noise."""
        left = replace(self, damage=()) if solo else self
        return None if left == Risk() else left

    def events(self, dice: Dice) -> list[BaseEvent]:
        return [
            *(
                Harmed(each.sides, tuple(dice(each.sides) for _ in range(each.count)), each.flat)
                for each in self.damage
            ),
            *([Noise(self.noise, "risk")] if self.noise else []),
            *([Caught()] if self.caught else []),
        ]

    def write(self) -> str:
        noise = [] if self.noise is None else [f"{self.noise} noise"]
        damage = (f"{each} damage" for each in self.damage)
        return " + ".join(["blocks"] * self.blocks + ["caught"] * self.caught + [*damage, *noise])


def read_risk(text: str) -> Risk | None:
    if is_blank(text[:100]) or says_no(text[:100]):
        return None
    typed = plain_dice(re.sub("[‐‑‒–—−]", "-", loose_key(text[:200])))
    # Dice bind first, so that the plus of `1d6+2 damage` parts nothing.
    found = list(_DAMAGE.finditer(typed))
    damage = tuple(
        Damage(int(count or 1), int(sides), int(sign + flat) if flat else 0) if sides else Damage(flat=int(alone))
        for count, sides, sign, flat, alone in (each.groups("") for each in found)
    )
    risk, parts = Risk(damage=damage), [part for part in _BETWEEN.split(_DAMAGE.sub(",", typed)) if part]
    fits = (
        len(text) <= 200
        and bool(parts or damage)
        and all(each.sides > 1 if each.count else not each.sides for each in damage)
    )
    for part in parts:
        noise = re.fullmatch(r"(\d{1,2}) ?noise|noise ?(\d{1,2})", part)
        if part in ("blocks", "block", "blocked", "caught"):
            risk = replace(risk, **{"caught" if part == "caught" else "blocks": True})
        elif noise and risk.noise is None and int(noise[1] or noise[2]) <= MOST_NOISE:
            risk = replace(risk, noise=int(noise[1] or noise[2]))
        else:
            fits = False
    if not fits:
        advice = msg(
            "Type blocks, caught, a noise up to {most} such as 2 noise, or dice such as 1d6 damage. Join several with "
            "+.",
            most=MOST_NOISE,
        )
        raise BadValue("risk", quoted(text), advice)
    return risk

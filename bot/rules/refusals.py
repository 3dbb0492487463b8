"""The one family of errors that a user can cause. Messages are plain text, safe to show to that user."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal


class Refusal(Exception):
    """Says why nothing was done, and what to do instead."""


class BadOption(Refusal):
    """A typed value that cannot be used. `option` is also the heist file's column."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


class BadValue(BadOption):
    """A form knows the option by its label, so the message can be had under another name."""

    def __init__(self, option: str, quoted: str, advice: str, label: str | None = None) -> None:
        super().__init__(option, f"{quoted} won't do for {label or option}. {advice}")
        self._parts = quoted, advice

    def labelled(self, label: str) -> "BadValue":
        return BadValue(self.option, *self._parts, label)


class BadFile(Refusal):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)


class CannotPlay(Refusal):
    """This thief cannot play this lock, though another might."""


class NeedsNumber(Refusal):
    """The lock's version depends on a number that the thief's sheet lacks."""

    def __init__(self, number: Literal["modifier", "level"]) -> None:
        super().__init__(f"This difficulty depends on the thief: give a {number} too.")
        self.number = number


class NeedsSkill(Refusal):
    """The roll takes a bonus that the thief's sheet lacks."""

    def __init__(self, skill: str) -> None:
        super().__init__(f"This roll depends on the thief: give a bonus for {skill}.")
        self.skill = skill


class NeedsResult(Refusal):
    """The lock goes by a roll that the player makes in their own game."""

    def __init__(self) -> None:
        super().__init__("This lock goes by your own roll: say how it went.")


class BetterThief(Refusal):
    """Another player's thief would get better odds by starting the lock."""

    def __init__(self, name: str, theirs: Fraction, yours: Fraction) -> None:
        super().__init__("Another thief would get better odds, so the lock was not started.")
        self.name = name
        self.theirs = theirs
        self.yours = yours


class Taken(Refusal):
    """The lock is another player's: for now if they hold it, for good if they are its picker."""

    def __init__(self, by: int, *, picker: bool) -> None:
        super().__init__("Someone else has this lock.")
        self.by = by
        self.picker = picker

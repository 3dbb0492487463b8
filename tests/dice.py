from bot.content import load_rulebook
from bot.host.chance import seeded_dice

BOOK = load_rulebook()
THEME = BOOK.default_theme


class Script:
    """Dice that give exactly these rolls, each written as (sides, roll), and fail on any other."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def __call__(self, sides):
        assert self.rolls, f"an unexpected d{sides}"
        wanted, roll = self.rolls.pop(0)
        assert sides == wanted, f"a d{sides} where a d{wanted} was due"
        return roll


class Loaded:
    """Seeded dice, whose next rolls a test can set."""

    def __init__(self, seed=1):
        self.next = []
        self._rest = seeded_dice(seed)

    def __call__(self, sides):
        roll = self.next.pop(0) if self.next else self._rest(sides)
        assert 1 <= roll <= sides, f"{roll} on a d{sides}"
        return roll

"""A check's card, as one object."""

from bot.cards import ids
from bot.cards.check.forms import FORMS
from bot.cards.game import GameCard, Headline
from bot.cards.locks.boost import boost_button, boost_line
from bot.cards.parts import Button, Row
from bot.cards.picture.palette import WHITE
from bot.cards.picture.pen import Pen
from bot.cards.text import dotted, escape, lines, percent, signed
from bot.rules.check.design import CheckDesign
from bot.rules.check.game import FAILURE_NOISE, CheckState, SkillRolled, chance
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Thief
from bot.rules.typed import listed
from bot.rules.views import LockView


class CheckCard(GameCard[CheckDesign, CheckState]):
    events = SkillRolled
    forms = FORMS

    def dice(self, lock: LockView, game: CheckState) -> str | None:
        happened = lock.recent[-1].events if lock.recent else ()
        rolled = next((event for event in happened if isinstance(event, SkillRolled)), None)
        if rolled is None:
            return None
        lacking = not_on_sheet(escape(rolled.skill)) if rolled.untrained else None
        return dotted(boost_line(lock.recent[-1]), _sum(rolled), lacking)

    def standing(self, lock: LockView, game: CheckState) -> str:
        attempt = game.public
        if attempt.ending:
            return "You get past, but not quietly, and with nothing to show." if attempt.ending == "failed" else ""
        return lines(
            f"One of you rolls {escape(attempt.skill)}, DC {attempt.dc}.",
            f"Failing makes {FAILURE_NOISE} noise, but you get past either way.",
        )

    def play_row(self, lock: LockView, game: CheckState) -> Row:
        return Row((Button("Roll", ids.Play(lock.id, lock.revision, "roll"), "primary"), *boost_button(lock)))

    def details(self, lock: LockView, game: CheckState, thief: Thief, book: Rulebook) -> str:
        attempt, bonus = game.public, thief.sheet.skill(game.public.skill)
        known = bonus is not None and not attempt.ending and lock.settings.odds
        return lines(
            f"One player rolls d20 + {escape(attempt.skill)}, and passes on {attempt.dc} or more. A 1 or a 20 is "
            f"nothing special. Failing makes {FAILURE_NOISE} noise and loses whatever is there to find, but the crew "
            "gets past.",
            f"At {signed(bonus or 0)}, you would pass {percent(chance(attempt.dc, bonus or 0))} of the time."
            if known
            else None,
            f"{escape(thief.name)} has no {escape(attempt.skill)} on their sheet, and rolls it at +0."
            if bonus is None and thief.heist and not attempt.ending
            else None,
        )

    def news(self, event: SkillRolled, entry: Entry, theme: Theme | None) -> Headline | None:
        return 3, f"Rolled {event.kept + event.bonus} against DC {event.dc}"

    def phrase(self, event: SkillRolled, theme: Theme | None) -> str:
        rolled = f"{event.skill}: {_sum(event)}, against DC {event.dc}"
        return f"{rolled} ({not_on_sheet(event.skill)})" if event.untrained else rolled

    def design_lines(self, design: CheckDesign, book: Rulebook) -> list[str]:
        chances = ", ".join(f"{percent(chance(design.dc, bonus))} at {signed(bonus)}" for bonus in (0, 3, 6))
        return [f"{escape(design.skill)} DC {design.dc} · passes {chances}"]

    def draw_token(self, pen: Pen) -> None:
        """A die."""
        pen.shape([(0, -21), (20, 0), (20, 8), (0, 22), (-20, 8), (-20, 0)], WHITE, 2)

    def way_words(self, design: CheckDesign) -> str:
        return f"{' '.join(design.skill.split()[:3])} DC {design.dc}"


CHECK_CARD = CheckCard()


def not_on_sheet(skill: str) -> str:
    return f"the sheet has no {skill}"


def _sum(event: SkillRolled) -> str:
    kept = f", keeping {event.kept}" if len(event.rolls) > 1 else ""
    return f"d20 → {listed(map(str, event.rolls), 'and')}{kept} {signed(event.bonus)} = {event.kept + event.bonus}"

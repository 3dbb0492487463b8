"""A check's card, as one object."""

from bot.cards import ids
from bot.cards.check.forms import FORMS
from bot.cards.game import GameCard, Headline
from bot.cards.locks.boost import boost_button, boost_line
from bot.cards.parts import Button, Row
from bot.cards.picture.palette import WHITE
from bot.cards.picture.pen import Pen
from bot.cards.rolls import not_on_sheet, plain_roll, whole_roll
from bot.cards.text import commas, dotted, escape, lines, name_of, percent, signed
from bot.rules.check.design import CheckDesign
from bot.rules.check.game import FAILURE_NOISE, CheckState, SkillRolled, chance
from bot.rules.combination.theme import Theme
from bot.rules.events import Entry
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Thief
from bot.rules.views import LockView
from bot.words import layout, msg, sentences


class CheckCard(GameCard[CheckDesign, CheckState]):
    events = SkillRolled
    forms = FORMS

    def dice(self, lock: LockView, game: CheckState) -> str | None:
        happened = lock.recent[-1].events if lock.recent else ()
        rolled = next((event for event in happened if isinstance(event, SkillRolled)), None)
        if rolled is None:
            return None
        lacking = not_on_sheet(escape(rolled.skill)) if rolled.untrained else None
        return sentences(boost_line(lock.recent[-1]), plain_roll(rolled.kept, rolled.bonus, rolled.dc), lacking)

    def standing(self, lock: LockView, game: CheckState) -> str:
        attempt, heist = game.public, lock.running_heist
        if attempt.ending:
            caught = lock.heist and lock.heist.solo and lock.heist.alarm_sounded
            got_past = attempt.ending == "failed" and not caught
            return msg("You get past, but not quietly, and with nothing to show.") if got_past else ""
        if heist and heist.would_be_caught(FAILURE_NOISE, lock.assists.watch):
            stakes = msg("Failing would sound the alarm, and you would be caught.")
        else:
            stakes = msg("Failing makes {noise} noise, but you get past either way.", noise=FAILURE_NOISE)
        return lines(msg("One of you rolls {skill}, DC {dc}.", skill=escape(attempt.skill), dc=attempt.dc), stakes)

    def play_row(self, lock: LockView, game: CheckState) -> Row:
        return Row((Button(msg("Roll"), ids.Play(lock.id, lock.revision, "roll"), "primary"), *boost_button(lock)))

    def details(self, lock: LockView, game: CheckState, thief: Thief, book: Rulebook) -> str:
        attempt, bonus = game.public, thief.sheet.skill(game.public.skill)
        known, skill = bonus is not None and not attempt.ending and lock.settings.odds, escape(attempt.skill)
        odds = percent(chance(attempt.dc, bonus or 0))
        return lines(
            msg(
                "One player rolls d20 + {skill}, and passes on {dc} or more. A 1 or a 20 is nothing special. "
                "Failing loses whatever is there to find.",
                skill=skill,
                dc=attempt.dc,
            ),
            msg("At {bonus}, you would pass {chance} of the time.", bonus=signed(bonus or 0), chance=odds)
            if known
            else None,
            msg("{name} has no {skill} on their sheet, and rolls it at +0.", name=escape(thief.name), skill=skill)
            if bonus is None and thief.heist and not attempt.ending
            else None,
        )

    def news(self, event: SkillRolled, entry: Entry, theme: Theme | None) -> Headline | None:
        return 3, msg("{name} rolled {total}", name=name_of(entry.by), total=event.kept + event.bonus)

    def phrase(self, event: SkillRolled, theme: Theme | None) -> str:
        rolled = layout("{}: {}", event.skill, whole_roll(event.rolls, event.kept, event.bonus, event.dc))
        return sentences(rolled + ".", not_on_sheet(event.skill)) if event.untrained else rolled

    def design_lines(self, design: CheckDesign, book: Rulebook) -> list[str]:
        chances = commas(
            msg("{chance} at {thief}", chance=percent(chance(design.dc, bonus)), thief=signed(bonus))
            for bonus in (0, 3, 6)
        )
        named = msg("{skill} DC {dc}", skill=escape(design.skill), dc=design.dc)
        return [dotted(named, msg("passes {chances}", chances=chances))]

    def draw_token(self, pen: Pen) -> None:
        """A die."""
        pen.shape([(0, -21), (20, 0), (20, 8), (0, 22), (-20, 8), (-20, 0)], WHITE, 2)

    def way_words(self, design: CheckDesign) -> str:
        return msg("{skill} DC {dc}", skill=" ".join(design.skill.split()[:3]), dc=design.dc)


CHECK_CARD = CheckCard()

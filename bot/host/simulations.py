"""The worker's jobs that need only the rules. They are apart, so that it starts without loading the rest."""

from collections.abc import Sequence

from bot.host.chance import seeded_dice
from bot.rules.heist.crews.odds import PREVIEW_GAMES, HeistOdds, HeistQuestion, heist_odds
from bot.rules.heist.generator.tuning import Order, RandomHeist, generate
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Thief
from bot.rules.tumbler.odds import Question, TumblerOdds, simulate


def odds_of_tumblers(question: Question) -> TumblerOdds:
    return simulate(question, seeded_dice())


def odds_of_heist(question: HeistQuestion, book: Rulebook) -> HeistOdds:
    return heist_odds(question, book, seeded_dice(), PREVIEW_GAMES)


def random_heist(order: Order, book: Rulebook, thieves: Sequence[Thief] = ()) -> RandomHeist:
    return generate(order, book, seeded_dice(order.seed), thieves)

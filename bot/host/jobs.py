"""What the worker can be asked to do. A new job is a function and a line here."""

from collections.abc import Sequence

from bot.files.heist_file import read_heist
from bot.host import exports
from bot.host.chance import seeded_dice
from bot.host.worker import Job
from bot.play.heists.adding import read_addition
from bot.play.heists.planning import read_draft
from bot.rules.heist.crews.odds import PREVIEW_GAMES, HeistOdds, HeistQuestion, heist_odds
from bot.rules.heist.generator.tuning import Order, RandomHeist, generate
from bot.rules.rulebook import Rulebook
from bot.rules.thief import Thief
from bot.rules.tumbler.odds import Question, TumblerOdds, simulate


def _tumbler_odds(question: Question) -> TumblerOdds:
    return simulate(question, seeded_dice())


def _heist_odds(question: HeistQuestion, book: Rulebook) -> HeistOdds:
    return heist_odds(question, book, seeded_dice(), PREVIEW_GAMES)


def random_heist(order: Order, book: Rulebook, thieves: Sequence[Thief] = ()) -> RandomHeist:
    return generate(order, book, seeded_dice(order.seed), thieves)


HEIST_ODDS = Job(_heist_odds, seconds=60, unasked=True)
RANDOM_HEIST = Job(random_heist, seconds=60)
TUMBLER_ODDS = Job(_tumbler_odds, seconds=60)
READ_FILE = Job(read_heist, seconds=20)
READ_DRAFT = Job(read_draft, seconds=20)
READ_ADDITION = Job(read_addition, seconds=20)
HEIST_LOG = Job(exports.heist_log, seconds=60, long=True)
OWN_DATA = Job(exports.own_data, seconds=60, long=True)

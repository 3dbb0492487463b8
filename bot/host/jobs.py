"""What the worker can be asked to do. A new job is a function and a line here."""

from bot.host import exports
from bot.host.chance import seeded_dice
from bot.host.worker import Job
from bot.rules.tumbler.odds import Question, TumblerOdds, simulate


def _tumbler_odds(question: Question) -> TumblerOdds:
    return simulate(question, seeded_dice())


TUMBLER_ODDS = Job(_tumbler_odds, seconds=60)
HEIST_LOG = Job(exports.heist_log, seconds=60, long=True)
OWN_DATA = Job(exports.own_data, seconds=60, long=True)

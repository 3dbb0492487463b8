"""Work for the worker's tests. Apart from them, so that the worker need not load pytest."""

from bot.rules.refusals import BadOption


def refuse(option):
    raise BadOption(option, "Not like that.")


def fail(secret):
    raise ValueError(secret)

"""Options that several commands share. Their limits are checked by the rules, which say what to type instead."""

from bot.rules.typed import as_options
from cogs.exchange import Interaction

LOCK = "Which lock; by default the one you hold, else the newest"

NEW_LOCK = {
    "name": "What the table calls it, such as Cellar door",
    "description": "What the players see",
    "inside": "Kept secret until the lock opens",
    "picker": "The only player who may pick it",
    "force": "The DC to force it with Athletics, such as 15; or no, the default",
    "wait": "In your heist: keep it secret until its turn, and don't post it now",
    "solo": "No GM: nobody is told its secrets, so you can play it too",
}

COMBINATION_RULE = {
    "difficulty": "easy, medium, hard, DC 15, B/X, test 15, 45%, own roll, or a version from A to K",
    "quality": "cracked and weathered are easier, secured is harder, spiked hurts",
    "edge": "Advantage or disadvantage, on a DC or a test",
    "exact": "Match the odds of the plain roll exactly",
}

TUMBLER_RULE = {
    "tumblers": "How many: 1 to 16, or easy, moderate (the default) or hard",
    "map": "A shape's name, or a typed map such as oo2o/.+./ox3o",
    "movement": "How the pick gets about: by choice (the default), or by dice",
    "traps": "Whether a 12 may find a trap (the default)",
    "effect": "What a sprung trap does",
    "turns": "A time limit, in turns",
    "needs": "Only a fine pick will do",
}


def given(interaction: Interaction) -> dict[str, str]:
    """A command's options as text, for the parser that also reads heist files and the command line."""
    return as_options(**dict(iter(interaction.namespace)))

"""Options that several commands share. Their limits are checked by the rules, which say what to type instead."""

from bot.rules.typed import as_options
from bot.words import msg
from cogs.exchange import Interaction

LOCK = msg("Which lock; by default the one you hold, else the newest")

NEW_LOCK = {
    "name": msg("What the table calls it, such as Cellar door"),
    "description": msg("What the players see"),
    "inside": msg("Kept secret until the lock opens"),
    "picker": msg("The only player who may pick it"),
    "force": msg("The DC to force it with Athletics, such as 15; or no, the default"),
    "wait": msg("In your heist: keep it secret until its turn, and don't post it now"),
    "solo": msg("No GM: nobody is told its secrets, so you can play it too"),
}

COMBINATION_RULE = {
    "difficulty": msg("easy, medium, hard, DC 15, B/X, PF2e average, test 15, 45%, own roll, or a version from A to K"),
    "quality": msg("cracked and weathered are easier, secured is harder, spiked hurts"),
    "edge": msg("Advantage or disadvantage, on a DC or a test"),
    "exact": msg("Match the odds of the plain roll exactly"),
}

TUMBLER_RULE = {
    "tumblers": msg("How many: 1 to 16, or easy, moderate (the default) or hard"),
    "map": msg("A shape's name, or a typed map such as oo2o/.+./ox3o"),
    "movement": msg("How the pick gets about: by choice (the default), or by dice"),
    "traps": msg("Whether a 12 may find a trap (the default)"),
    "effect": msg("What a sprung trap does"),
    "turns": msg("A time limit, in turns"),
    "needs": msg("Only a fine pick will do"),
}


def given(interaction: Interaction) -> dict[str, str]:
    """A command's options as text, for the parser that also reads heist files and the command line."""
    return as_options(**dict(iter(interaction.namespace)))

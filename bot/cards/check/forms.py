"""How a GM is asked for a check."""

from bot.cards.game import GameForms
from bot.cards.parts import Field
from bot.words import msg

FORMS = GameForms(
    add=msg("+ Check"),
    fields=(
        Field(
            "check",
            msg("Skill and DC"),
            msg("Or as in: Deception or Persuasion DC 14; group Stealth DC 13; Climb 75%; Sneak, own roll"),
            example=msg("such as Stealth DC 13"),
            required=True,
        ),
    ),
    first=("check",),
)

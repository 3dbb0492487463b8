"""How a GM is asked for a combination lock's options."""

from bot.cards.game import GameForms
from bot.cards.parts import Field
from bot.words import msg

_NO_OR_YES = {"no": msg("No"), "yes": msg("Yes")}
_QUALITIES = {
    "none": msg("None", context="quality"),
    "cracked": msg("Cracked"),
    "weathered": msg("Weathered"),
    "secured": msg("Secured"),
    "spiked": msg("Spiked"),
}
_EDGES = {"none": msg("None", context="edge"), "advantage": msg("Advantage"), "disadvantage": msg("Disadvantage")}

FORMS = GameForms(
    add=msg("+ Lock"),
    fields=(
        Field(
            "difficulty",
            msg("Difficulty"),
            msg("easy, hard, DC 15, B/X, PF2e average, test 15, 45%, or a version A to K"),
        ),
        Field(
            "quality",
            msg("Quality"),
            msg("Cracked and weathered are easier, secured is harder, spiked hurts"),
            labels=_QUALITIES,
        ),
        Field("edge", msg("Edge", context="advantage or disadvantage"), msg("On a DC or a test"), labels=_EDGES),
        Field("exact", msg("Exact"), msg("Match the odds of the plain roll"), labels=_NO_OR_YES),
        Field("combination", msg("Combination"), msg("Random if empty"), example=msg("such as twist tap turn")),
        Field(
            "make",
            msg("Make", context="of a lock"),
            msg("Locks of one make share a combination"),
            example=msg("such as iron"),
        ),
        Field("theme", msg("Theme"), msg("Other words for the same game")),
    ),
    first=("difficulty",),
    rules=("difficulty", "quality", "edge", "exact", "force"),
    extras=("combination", "make", "theme"),
    extras_label=msg("Combination"),
)

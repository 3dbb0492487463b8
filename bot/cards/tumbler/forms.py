"""How a GM is asked for a tumbler lock's options."""

from bot.cards.game import GameForms
from bot.cards.parts import Field
from bot.words import msg

_EFFECTS = {
    "standard": msg("Standard", context="a trap's effect"),
    "lost-turn": msg("Lost turn"),
    "explosive": msg("Explosive"),
    "acid": msg("Acid"),
}

FORMS = GameForms(
    add=msg("+ Tumblers"),
    fields=(
        Field("tumblers", msg("Tumblers"), msg("1 to 16, or easy, moderate or hard")),
        Field(
            "map",
            msg("Map", context="of a lock's tumblers"),
            msg("A shape's name, or typed; random if empty"),
            example=msg("such as {map}", map="oo2o/.+./ox3o"),
        ),
        Field(
            "movement", msg("Movement"), labels={"manual": msg("By choice"), "d4": msg("By a d4"), "2d4": msg("By 2d4")}
        ),
        Field("traps", msg("Traps"), labels={"random": msg("A 12 may find one"), "none": msg("Only those on its map")}),
        Field("effect", msg("A sprung trap's effect"), labels=_EFFECTS),
        Field("turns", msg("Turns"), msg("A time limit; none if empty")),
        Field(
            "needs",
            msg("Pick", context="the tool"),
            labels={"none": msg("Any will do"), "fine": msg("Needs a fine pick")},
        ),
    ),
    first=("tumblers",),
    rules=("traps", "effect", "turns", "needs", "force"),
    extras=("tumblers", "map", "movement"),
    extras_label=msg("Tumbler layout"),
)

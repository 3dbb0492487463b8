"""A row that is not yet posted, as its GM sees it."""

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.gms.secrets import design_lines, kept_lines
from bot.cards.parts import BLUE, Button, Card, card, row
from bot.cards.text import escape, heading, lines, small, spoiler
from bot.rules.rulebook import Rulebook
from bot.rules.views import WaitingRow
from bot.words import (
    msg,
)


def waiting_panel(waiting: WaitingRow, book: Rulebook) -> Card:
    heist, planned, spec = waiting.heist, waiting.row, waiting.row.spec
    secret = card_of(spec.design).planned_secret(spec.design)
    when = msg("It waits until you post it.") if planned.by_gm else msg("It waits for the crew to reach it.")
    return card(
        lines(
            heading("🔑", escape(spec.name)),
            when if heist.routed else msg("It waits its turn in the heist."),
            msg("Secret: {secret}", secret=spoiler(secret)) if secret else None,
            *kept_lines(spec),
            msg("Loot: {loot}", loot=spoiler(escape(planned.loot[:100]))) if planned.loot else None,
            *design_lines(spec, book),
        ),
        small(msg("Only you see this.")),
        row(
            Button(msg("Post now"), ids.PostRow(heist.id, planned.id), "primary"),
            Button(msg("Edit"), ids.Editor(heist.id, "row", planned.id)),
        ),
        colour=BLUE,
    )

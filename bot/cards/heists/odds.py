"""A heist's odds, in words."""

from bot.cards.heists.generated import party_words
from bot.cards.text import clip, escape, lines, signed, small
from bot.rules.heist.crews.odds import MODIFIER, PLAYERS, HeistOdds, HeistQuestion, assumptions
from bot.rules.views import Forecast
from bot.words import (
    msg,
    percentage,
    plural,
)


def odds_lines(question: HeistQuestion, odds: HeistOdds) -> list[str]:
    """Plain text, for the GM alone, since it may name a row that the crew hasn't reached."""
    lines = [
        f"A {question.crew} crew wins {odds.chance:.0%} of the time, give or take {odds.margin * 100:.1f} points "
        f"({odds.games:,} simulated games).",
        f"The mean noise is {odds.noise:.1f}, with the alarm at {question.rule.alarm}.",
    ]
    lines += assumptions(question.rows)
    if odds.grief:
        lines.append(f"It most often comes to grief at {odds.grief.name}, in {odds.grief.share:.0%} of games.")
    return lines


def forecast_lines(forecast: Forecast, *, begun: bool) -> str:
    """Under the heading of a preview or the editor."""
    crew = party_words(list(dict.fromkeys(forecast.thieves))) or plural(
        "{count} thief with {modifier}", "{count} thieves with {modifier}", PLAYERS, modifier=signed(MODIFIER)
    )
    chance = percentage(round(100 * min(max(forecast.chance, 0.01), 0.99)))
    margin = percentage(max(1, round(forecast.margin * 100)))
    grief = escape(clip(forecast.grief, 40))
    return lines(
        msg("🎲 **{chance}** to win with no alarm, from its start", chance=chance)
        if begun
        else msg("🎲 **{chance}** to win with no alarm", chance=chance),
        small(msg("Simulated for {crew}. It may be off by {margin}.", crew=escape(crew), margin=margin)),
        *map(small, forecast.assumptions),
        small(msg("Crews most often come to grief at {row}.", row=grief)) if grief else None,
    )

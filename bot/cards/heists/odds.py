"""A heist's odds, in words."""

from bot.cards.heists.generated import party_words
from bot.cards.text import clip, escape, lines, signed, small
from bot.rules.heist.crews.odds import MODIFIER, PLAYERS, HeistOdds, HeistQuestion
from bot.rules.views import Forecast


def odds_lines(question: HeistQuestion, odds: HeistOdds) -> list[str]:
    """Plain text, for the GM alone, since it may name a row that the crew hasn't reached."""
    lines = [
        f"A {question.crew} crew wins {odds.chance:.0%} of the time, give or take {odds.margin * 100:.1f} points "
        f"({odds.games:,} simulated games).",
        f"The mean noise is {odds.noise:.1f}, with the alarm at {question.rule.alarm}.",
    ]
    if odds.grief:
        lines.append(f"It most often comes to grief at {odds.grief.name}, in {odds.grief.share:.0%} of games.")
    return lines


def forecast_lines(forecast: Forecast, *, begun: bool) -> str:
    """Under the heading of a preview or the editor."""
    crew = party_words(list(dict.fromkeys(forecast.thieves))) or f"{PLAYERS} thieves with {signed(MODIFIER)}"
    wins = f"**{min(max(forecast.chance, 0.01), 0.99):.0%}** to win with no alarm"
    return lines(
        f"🎲 {wins}, from its start" if begun else f"🎲 {wins}",
        small(f"Simulated for {escape(crew)}, ±{max(1, round(forecast.margin * 100))} points."),
        small(f"Crews most often come to grief at {escape(clip(forecast.grief, 40))}.") if forecast.grief else None,
    )

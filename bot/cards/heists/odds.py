"""A heist's odds, in plain text."""

from bot.rules.heist.crews.odds import HeistOdds, HeistQuestion


def odds_lines(question: HeistQuestion, odds: HeistOdds) -> list[str]:
    """For the GM alone, since it may name a row that the crew hasn't reached."""
    lines = [
        f"A {question.crew} crew wins {odds.chance:.0%} of the time, give or take {odds.margin * 100:.1f} points "
        f"({odds.games:,} simulated games).",
        f"The mean noise is {odds.noise:.1f}, with the alarm at {question.rule.alarm}.",
    ]
    if odds.grief:
        lines.append(f"It most often comes to grief at {odds.grief.name}, in {odds.grief.share:.0%} of games.")
    return lines

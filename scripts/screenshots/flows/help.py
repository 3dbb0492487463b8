"""Every page of /help."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    for topic in ("play", "gm", "combination", "tumbler", "heist", "privacy"):
        await s.type(s.alice, "help", topic=topic)
        await s.snap(topic)

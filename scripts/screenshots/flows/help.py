"""Every page of /help."""

from scripts.screenshots.shoot import Shoot


async def play(s: Shoot) -> None:
    # Alice's Discord is in English, so another language's help offers her that, in English.
    s.typed += " This channel can play in English. It changes for everyone here."
    for topic in ("play", "gm", "combination", "tumbler", "heist", "privacy"):
        await s.type(s.alice, "help", topic=topic)
        await s.snap(topic)

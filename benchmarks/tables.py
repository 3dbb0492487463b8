"""Players at many tables, tapping through the stand-in. A latency runs from the event leaving to the reply arriving."""

import asyncio
from itertools import cycle
from typing import Any

from tests.standin.wire import Place

PAUSE = 0.003
"""Between one reply and the next tap, so that each tap is timed alone."""


class Tables:
    """Each channel has one user, its GM and its player, so that nobody is slowed for flooding."""

    def __init__(self, discord: Any, channels: range, command: str, **options: str) -> None:
        self.discord, self.command, self.options = discord, command, options
        self.places = [Place(channel) for channel in channels]
        self.cards: dict[int, Any] = {}
        self._next = cycle(self.places)

    async def sit_down(self, *, existing: bool = False) -> None:
        for place in self.places:
            await self.discord.command(place.channel, "gm settings", place, dm=False)
            await self.discord.command(place.channel, "thief kit", place, standard=99)
            if existing:
                self.cards[place.channel] = (await self.discord.command(place.channel, "lock show", place)).original

    async def deal(self, place: Any) -> Any:
        """The table's card, after a new lock if the last has ended."""
        card = self.cards.get(place.channel)
        if card is None or not any(":play:" in button["custom_id"] for button in card.buttons.values()):
            card = self.cards[place.channel] = await self.discord.new_lock(
                self.command, place, place.channel, **self.options
            )
            await asyncio.sleep(3 * PAUSE)
        return card

    async def tap(self, card: Any) -> float:
        label = next(label for label, button in card.buttons.items() if not button.get("disabled"))
        before = card.components
        asked = await self.discord.tap(card.channel, card, label)
        if asked.kind != 7 or card.components == before:
            raise RuntimeError(f"A tap played nothing: {asked.private}")
        return float(asked.answered_at - asked.sent_at)

    async def taps(self, count: int) -> list[float]:
        latencies = []
        for _ in range(count):
            latencies.append(await self.tap(await self.deal(next(self._next))))
            await asyncio.sleep(PAUSE)
        return latencies


async def floor_taps(discord: Any, card: Any, game: str, count: int) -> list[float]:
    latencies = []
    for _ in range(count):
        asked = await discord.press(1, card, game)
        latencies.append(asked.answered_at - asked.sent_at)
        await asyncio.sleep(PAUSE)
    return latencies

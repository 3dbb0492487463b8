"""Players at many tables, tapping through the stand-in. A latency runs from the event leaving to the reply arriving."""

import asyncio
from itertools import cycle
from typing import Any

from tests.standin.server import until
from tests.standin.wire import Place

PAUSE = 0.003
"""Between one reply and the next tap, so that each tap is timed alone."""


class Tables:
    """Each channel has one user, its GM and its player, so that nobody is slowed for flooding."""

    def __init__(self, discord: Any, channels: range, command: str, *, pictures: bool = True, **options: str) -> None:
        self.pictures = pictures
        self.discord, self.command, self.options = discord, command, options
        self.places = [Place(channel) for channel in channels]
        self.cards: dict[int, Any] = {}
        self._next = cycle(self.places)

    async def sit_down(self, *, existing: bool = False) -> None:
        for place in self.places:
            await self.discord.command(place.channel, "gm settings", place, dm=False, pictures=self.pictures)
            await self.discord.command(place.channel, "thief kit", place, standard=99)
            if existing:
                self.cards[place.channel] = (await self.discord.command(place.channel, "lock show", place)).original

    async def deal(self, place: Any) -> Any:
        """The table's card, after a new lock if the last has ended."""
        card = self.cards.get(place.channel)
        if card is None or not any(":play:" in button["custom_id"] for button in card.buttons.values()):
            card = self.cards[place.channel] = await self._new_card(place, card)
            await self._lull()
        return card

    async def _lull(self) -> None:
        await asyncio.sleep(3 * PAUSE)

    async def _new_card(self, place: Any, last: Any) -> Any:
        return await self.discord.new_lock(self.command, place, place.channel, **self.options)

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
            card = await self.deal(place := next(self._next))
            latencies.append(await self.tap(card))
            await asyncio.sleep(PAUSE)
            await self.deal(place)  # Now, or the next tap would be timed behind the repaints that an ending owes.
        return latencies


class HeistTables(Tables):
    """Each runs a routed heist of like rows, in which every row leads to two more."""

    def __init__(self, discord: Any, channels: range, rows: int, *, pictures: bool = True, **options: str) -> None:
        super().__init__(discord, channels, "heist start", pictures=pictures)
        lines = (f"R{row},{f'R{row // 2}' * (row > 1)},{','.join(options.values())}" for row in range(1, rows + 1))
        self.file = "\n".join((f"name,after,{','.join(options)}", *lines)).encode()

    async def _lull(self) -> None:
        """A new card is followed by repaints of the board and of older cards."""
        requests = -1
        while requests < (requests := len(self.discord.requests)):  # noqa: ASYNC110 - it waits for silence
            await asyncio.sleep(2 * PAUSE)

    async def _new_card(self, place: Any, last: Any) -> Any:
        discord, user, before = self.discord, place.channel, self.discord.card(place)
        ways = [each["custom_id"] for each in last.buttons.values() if ":way:" in each["custom_id"]] if last else []
        if ways:
            await discord.press(user, last, ways[0])
        else:
            await discord.command(user, "heist end", place)
            preview = (
                await discord.command(user, "heist start", place, file=self.file, alarm=20, noise="traps")
            ).original
            await until(lambda: preview.buttons)
            await discord.tap(user, preview, "Begin")
        return await until(lambda: discord.card(place) is not before and discord.card(place))


async def floor_taps(discord: Any, card: Any, game: str, count: int) -> list[float]:
    latencies = []
    for _ in range(count):
        asked = await discord.press(1, card, game)
        latencies.append(asked.answered_at - asked.sent_at)
        await asyncio.sleep(PAUSE)
    return latencies

"""Using the practice table's page as a thumb does, and counting what that takes."""

import re

from playwright.async_api import Locator, Page

from scripts.screenshots.labels import Labels


class Thumb:
    def __init__(self, page: Page, labels: Labels | None = None) -> None:
        self._labels = labels or Labels(None)
        self.page, self.taps, self.letters = page, 0, 0
        self.dialog = page.locator("#modal-root").get_by_role("dialog")

    async def tap(self, label: str) -> None:
        """The lowest button with that label, once it is there."""
        await self._tap(
            self.page.locator("article").get_by_role("button", name=self._labels.pattern(label, whole=True)).last
        )

    async def choose(self, prompt: str, label: str) -> None:
        await self._tap(self.page.locator("article .select-trigger", has_text=self._labels.pattern(prompt)).last)
        await self._tap(self.page.get_by_role("option", name=label).last)

    async def fill(self, **values: str | list[str]) -> None:
        """In the open form. A list is chosen from a menu."""
        for name, value in values.items():
            field = self.dialog.locator(f'.modal-field[data-custom-id="{name}"]')
            if isinstance(value, str):
                await self._tap(box := field.locator("input, textarea"))
                await box.fill(value)
                self.letters += len(value)
                continue
            await self._tap(field.locator(".select-trigger"))
            for label in value:
                await self._tap(self.page.locator(".select-list").get_by_role("option", name=self._anywhere(label)))
            if await (done := self.page.locator(".select-apply")).count():
                await self._tap(done)

    async def submit(self) -> None:
        await self._tap(self.dialog.get_by_role("button", name="Submit"))
        await self.dialog.wait_for(state="hidden")

    async def form(self, label: str, /, **values: str | list[str]) -> None:
        await self.tap(label)
        await self.fill(**values)
        await self.submit()

    def _anywhere(self, label: str) -> re.Pattern[str]:
        return re.compile(self._labels.pattern(label).pattern.removeprefix("^"))

    async def _tap(self, target: Locator) -> None:
        await target.click()
        await self.page.wait_for_timeout(300)  # The page ignores a tap while it is still sending the last.
        self.taps += 1

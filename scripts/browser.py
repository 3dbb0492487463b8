"""The system's Chromium, at the size of a phone."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright

WIDTH, HEIGHT = 390, 844
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@asynccontextmanager
async def phone(height: int = HEIGHT, scale: int = 1) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=[*_OFFLINE, "--disable-gpu"])
        try:
            yield await browser.new_page(viewport={"width": WIDTH, "height": height}, device_scale_factor=scale)
        finally:
            await browser.close()

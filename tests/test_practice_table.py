import asyncio
import re
import sys

import pytest
from playwright.async_api import expect

from scripts.browser import HEIGHT, find_chromium, phone
from tests.standin.process import environment


@pytest.mark.skipif(not find_chromium(), reason="needs Chromium")
async def test_with_no_token_a_newcomer_opens_a_lock_in_the_browser(tmp_path):
    pipe = asyncio.subprocess.PIPE
    table = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "--or-practice", cwd=tmp_path, env=environment(), stdout=pipe, stderr=pipe
    )
    try:
        assert b"No DISCORD_TOKEN" in await table.stdout.readuntil(b"table is at ")
        url = (await table.stdout.readline()).decode().strip()
        assert url.startswith("http://127.0.0.1:")
        async with phone() as page:
            await page.goto(url)
            await expect(page.locator("article", has_text="Strongbox").locator("img").last).to_be_visible(
                timeout=30_000
            )
            card, heights = page.locator("article", has_text="Garden gate"), set()
            await expect(card).to_contain_text("Locked")
            await page.evaluate("document.fonts.ready")
            while "Inside" not in (before := await card.inner_text()):
                heights.add((await card.locator(".component-container").bounding_box())["height"])
                button = card.get_by_role("button", name=re.compile("^(Twist|Tap|Turn)$"), disabled=False).first
                step, action = before.count("✅", before.index("easy-going")) + 1, (await button.inner_text()).lower()
                await button.click()
                await expect(card).to_contain_text(f"Step {step}, {action}:", timeout=30_000)
                await expect(card.get_by_role("button", name="Log")).to_be_enabled()
            await expect(card).to_contain_text("A moonlit path")
            assert max(heights) < HEIGHT - 200 and max(heights) - min(heights) < 5, "the card's buttons moved"
    finally:
        table.terminate()
        _, errors = await table.communicate()
    assert errors == b"" and list(tmp_path.iterdir()) == []

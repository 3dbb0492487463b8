import asyncio
import re
import sys

import pytest
from playwright.async_api import expect

from scripts.browser import HEIGHT, find_chromium, phone
from tests.standin.process import environment

HEIGHT_ONCE_DRAWN = """name => {
    const card = [...document.querySelectorAll('.component-container')].find(each => each.innerText.includes(name))
    return card?.querySelector('img[alt^="Three steps"]')?.naturalWidth && card.getBoundingClientRect().height
}"""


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
            while "You find" not in (before := await card.inner_text()):
                heights.add(await (await page.wait_for_function(HEIGHT_ONCE_DRAWN, arg="Garden gate")).json_value())
                button = card.get_by_role("button", name=re.compile("^(Twist|Tap|Turn)$"), disabled=False).first
                action = await button.inner_text()
                await button.click()
                await expect(card).not_to_have_text(before, use_inner_text=True, timeout=30_000)
                await expect(card).to_contain_text(f"{action} was", timeout=30_000)
                await expect(card.get_by_role("button", name="More")).to_be_enabled()
            await expect(card).to_contain_text("A moonlit path")
            assert max(heights) < HEIGHT - 200 and max(heights) - min(heights) < 5, "the card's buttons moved"
    finally:
        table.terminate()
        _, errors = await table.communicate()
    assert errors == b"" and list(tmp_path.iterdir()) == []

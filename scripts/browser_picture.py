"""Takes docs/pictures/browser.png: one game on a desktop and on a phone, in Chromium.

    python -m scripts.browser_picture

It needs Chromium and the dev extra.
"""

import asyncio
import io
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from tests.web.browser import DESKTOP, LATE_FIVE_HOUSES, PHONE, caught_up, chromium, visiting
from tests.web.support import hosting

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "browser.png"
GAP = 24


async def planning(browser, link, device):
    """An order is chosen, and the forecast shows what it would do on a slot."""
    async with visiting(browser, link, device | {"color_scheme": "dark"}, forecast=True) as page:
        await page.locator('#question [data-target="order:attack"]').click()
        slot = page.locator('#slots [data-target="slot:kinai-1"]')
        await (slot.tap() if device is PHONE else slot.hover())
        await caught_up(page)
        await page.wait_for_selector(".forecast")
        await page.wait_for_selector("#toasts p", state="detached")
        return Image.open(io.BytesIO(await page.screenshot()))


async def take(home):
    async with hosting(Path(shutil.copy(LATE_FIVE_HOUSES, home))) as host, chromium() as browser:
        desktop, phone = [await planning(browser, host.link("oda"), device) for device in (DESKTOP, PHONE)]
    both = Image.new("RGB", (desktop.width + GAP + phone.width, desktop.height), "#3c4c62")
    both.paste(desktop)
    both.paste(phone, (desktop.width + GAP, (desktop.height - phone.height) // 2))
    both.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SAMURAI_HOME"] = folder
        asyncio.run(take(folder))

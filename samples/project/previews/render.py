"""Draws the run's screenshots again from pages.html. It needs the `capture` extra and a Chinese font."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2, viewport={"width": 375, "height": 812})
        page.goto((HERE / "pages.html").as_uri())
        for section in page.locator("section").all():
            picture = Image.open(io.BytesIO(section.screenshot())).convert("RGB")
            # A palette keeps the files small.
            small = picture.quantize(256, dither=Image.Dither.NONE)
            small.save(HERE.parent / "run" / "shots" / f"{section.get_attribute('id')}.png", optimize=True)
        browser.close()


if __name__ == "__main__":
    main()

"""Remakes report.png from the sample screenshots: python docs/images/render.py"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import fluency
from fluency.report.writing import write_report

HERE = Path(__file__).parent
SHOWN = ("ok", "blank/debugging.png", "blocked/coupon.png", "blocked/dialog.png", "blocked/loading.png")
CARDS_SHOWN = 4


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_report(fluency.check(*(HERE.parents[1] / "samples" / "screens" / each for each in SHOWN)), Path(folder))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 800})
        page.goto(Path(folder, "report.html").as_uri())
        bottom = page.locator(".item").nth(CARDS_SHOWN - 1).evaluate("card => card.getBoundingClientRect().bottom")
        clip = {"x": 0, "y": 0, "width": 1240, "height": bottom + 11}
        page.screenshot(path=HERE / "report.png", full_page=True, clip=clip)


if __name__ == "__main__":
    main()

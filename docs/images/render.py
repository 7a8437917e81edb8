"""Remakes report.png from the sample screenshots: python docs/images/render.py"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import fluency
from fluency.report.writing import write_report

HERE = Path(__file__).parent
SCREENS = HERE.parents[1] / "samples" / "screens"
FAULTS = {
    **dict.fromkeys(("cart", "drinks", "home", "member", "search", "stores"), "blocked/coupon.png"),
    "invoice": "blank/debugging.png",
    "pickup": "blocked/dialog.png",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shots, out = Path(folder, "shots"), Path(folder, "out")
        shutil.copytree(SCREENS / "ok", shots / "ok")
        for name, file in FAULTS.items():
            shutil.copy(SCREENS / file, shots / f"{name}.png")
        write_report(fluency.check(shots), out)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 800})
        page.goto((out / "report.html").as_uri())
        bottom = page.locator(".item").last.evaluate("card => card.getBoundingClientRect().bottom")
        clip = {"x": 0, "y": 0, "width": 1240, "height": bottom + 11}
        page.screenshot(path=HERE / "report.png", full_page=True, clip=clip)


if __name__ == "__main__":
    main()

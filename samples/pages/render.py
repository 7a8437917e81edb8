"""Renders each page here to its screenshot in samples/screens: `python samples/pages/render.py`."""

import io
import shutil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from PIL import Image
from playwright.sync_api import sync_playwright

PAGES = Path(__file__).parent


def main() -> None:
    templates = Environment(loader=FileSystemLoader(PAGES), autoescape=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 812}, device_scale_factor=2, offline=True)
        for source in sorted(PAGES.glob("*/*.html")):
            name = source.relative_to(PAGES)
            page.set_content(templates.get_template(name.as_posix()).render())
            target = PAGES.parent / "screens" / name.with_suffix(".png")
            target.parent.mkdir(parents=True, exist_ok=True)
            Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(target, optimize=True)


if __name__ == "__main__":
    main()

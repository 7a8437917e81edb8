"""Draws a few centred lines on an otherwise empty phone screen."""

import io
import subprocess
import textwrap
from collections.abc import Sequence
from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, LINE = 420, 900, 30
THEMES = (("#ffffff", "#333333"), ("#f5f5f5", "#999999"), ("#111111", "#bbbbbb"))


def drawn(random: Random, title: str | None, texts: Sequence[str], *, in_toast: bool = False) -> bytes:
    """Return a PNG, with a random theme, place and size of letters."""
    background, ink = random.choice(THEMES)
    page = Image.new("RGB", (WIDTH, HEIGHT), background)
    draw, middle, top = ImageDraw.Draw(page), WIDTH / 2, random.randint(200, 520)
    if title:
        draw.text((40, 22), "9:41", ink, _font(15), "mm")
        draw.text((middle, 76), title, ink, _font(18), "mm")
    lines = [piece for text in texts for piece in textwrap.wrap(text, 40 if text.isascii() else 20)]
    if in_toast:
        draw.rounded_rectangle((40, top - 25, WIDTH - 40, top + LINE * len(lines) - 5), 12, "#606060")
        ink = "#ffffff"
    elif random.random() < 0.3:
        draw.rounded_rectangle((middle - 45, top - 120, middle + 45, top - 35), 16, "#c5ccd6")
    elif random.random() < 0.3:
        draw.ellipse((middle - 25, top - 85, middle + 25, top - 35), "#07c160")
        draw.line((middle - 12, top - 60, middle - 3, top - 51, middle + 13, top - 68), "#ffffff", 4)
    font = _font(random.randint(13, 17))
    for row, line in enumerate(lines):
        draw.text((middle, top + LINE * row), line, ink, font, "mm")
    file = io.BytesIO()
    page.save(file, "PNG")
    return file.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = subprocess.check_output(["fc-match", "--format", "%{file}", "Noto Sans CJK SC"], text=True)
    return ImageFont.truetype(file, size)

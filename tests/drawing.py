"""Phone pages drawn with Pillow, for the tests of what reads them. Lengths are points on a 375 by 812 screen."""

import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from fluency.checks import judge
from fluency.values.frames import Frame
from fluency.values.options import Options
from fluency.values.run import Shot, Turn
from fluency.vision.observation import Observation

SCALE = 2


@cache
def font(size):
    query = ["fc-list", "--format", "%{file}\n", "Noto Sans CJK SC:style=Regular"]
    files = subprocess.check_output(query, text=True).splitlines() if shutil.which("fc-list") else []
    if not files:
        pytest.skip("the font Noto Sans CJK is not installed")
    return ImageFont.truetype(files[0], size * SCALE)


class Phone:
    """Each method draws, and returns the page."""

    def __init__(self, title="订单详情", background="#ffffff"):
        self.image = Image.new("RGB", (375 * SCALE, 812 * SCALE), background)
        self.draw = ImageDraw.Draw(self.image)
        self.ink = "#333333" if sum(self.image.getpixel((0, 0))) > 380 else "#eeeeee"
        if title:
            self.say("9:41", 20, x=30, size=14).say(title, 68, size=17)

    def say(self, words, y, x=None, size=15, colour=None):
        """Centred, unless `x` gives the left edge."""
        place, anchor = (375 / 2, "mm") if x is None else (x, "lm")
        self.draw.text((place * SCALE, y * SCALE), words, colour or self.ink, font(size), anchor)
        return self

    def box(self, left, top, right, bottom, colour, radius=8):
        self.draw.rounded_rectangle([side * SCALE for side in (left, top, right, bottom)], radius * SCALE, colour)
        return self

    def button(self, words, y, colour="#07a050"):
        return self.box(100, y - 22, 275, y + 22, colour).say(words, y, colour="#ffffff")

    def toast(self, words, y=660):
        return self.box(70, y - 22, 305, y + 22, "#555555", 22).say(words, y, size=14, colour="#ffffff")

    def notice(self, *lines, button=None):
        """A picture over centred lines, as empty states and error pages have."""
        self.box(142, 230, 233, 320, "#d5dbe3", 20).box(165, 262, 210, 288, "#ffffff")
        for number, line in enumerate(lines):
            self.say(line, 360 + 28 * number, size=13 if number else 16)
        return self.button(button, 400 + 28 * len(lines)) if button else self

    def rows(self, *rows, top=130, step=52):
        """A list. A row is its words, or a pair for its left and its right."""
        for number, row in enumerate(rows):
            y = top + step * number
            for words, x in zip([row] if isinstance(row, str) else row, (20, 265), strict=False):
                self.say(words, y, x=x)
            self.box(20, y + step / 2, 355, y + step / 2 + 0.5, "#e0e0e0", 0)
        return self

    def seen(self, depth="thorough", landed=None, **turn):
        shot = Shot("page.png", page=landed, frame=Frame.of(np.asarray(self.image)))
        return Observation(shot, Turn(**turn), Options(depth=depth))

    def judged(self, depth="thorough", **turn):
        return judge(self.seen(depth, **turn))


def menu(*changed):
    """A full, ordinary page. `changed` replaces its first rows."""
    drinks = ["生椰拿铁", "厚乳拿铁", "燕麦拿铁", "橙香美式", "葡萄冰萃"]
    rows = [(f"{name} 大杯 少冰 标准糖", f"¥{18 + number}.00") for number, name in enumerate(drinks * 4)]
    return Phone("点单").rows(*changed, *rows[len(changed) :], top=115, step=33)

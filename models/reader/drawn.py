"""Draws lines of text for the skimmer. They show it every character, which the real lines do not."""

import subprocess
from collections.abc import Sequence
from functools import cache
from random import Random
from string import ascii_letters, digits, punctuation

import cv2
import numpy as np
from opencc import OpenCC
from PIL import Image, ImageDraw, ImageFont

from fluency.vision.decoding import Pixels

CHINESE_FONTS = ("Noto Sans CJK SC",) * 3 + ("Noto Sans CJK SC:bold", "WenQuanYi Micro Hei", "Noto Serif CJK SC")
LATIN_FONTS = ("Roboto", "Roboto", "Roboto:bold", "Roboto:light", "DejaVu Sans", "DejaVu Sans Mono", "DejaVu Serif")
SIGNS = ascii_letters + digits + punctuation + " ¥，。、：；！？（）《》【】「」“”·…—×℃"
# A page is wrong if it shows one of these, so the skimmer must not take them for likelier words.
BROKEN = ("undefined", "NaN", "¥NaN", "null", "¥null", "Invalid Date", "[object Object]", "{{item.name}}", "&nbsp;")
_SIZE = 32


def _gb2312(rows: range) -> str:
    codes = (bytes((row, column)) for row in rows for column in range(0xA1, 0xFF))
    return "".join(code.decode("gb2312") for code in codes if not b"\xd7\xfa" <= code < b"\xd8")


COMMON, RARE = _gb2312(range(0xB0, 0xD8)), _gb2312(range(0xD8, 0xF8))
TRADITIONAL = "".join(sorted(set(map(OpenCC("s2tw").convert, COMMON)) - set(COMMON)))


def wording(rng: Random, real: Sequence[str]) -> str:
    def part() -> str:
        characters = rng.choices((COMMON, TRADITIONAL, RARE, SIGNS, digits + ".:-/¥%"), (50, 17, 4, 15, 14))[0]
        scrambled = "".join(rng.choices(characters, k=rng.randint(1, 7)))
        return rng.choices((scrambled, rng.choice(real)[:20], rng.choice(BROKEN)), (76, 21, 3))[0]

    return " ".join("".join(part() for _ in range(rng.randint(1, 3))).split()) or rng.choice(COMMON)


def drawn(rng: Random, text: str) -> Pixels:
    """Returns RGB, with letters as small as a phone's are in the screen that is read."""
    chinese = rng.choice(CHINESE_FONTS)
    latin = rng.choice((chinese, *LATIN_FONTS))
    gap = np.zeros((2 * _SIZE, rng.choice((0, 0, 0, 1, 2))), np.uint8)
    glyphs = (_glyph(latin if ord(character) < 256 else chinese, character) for character in text)
    ink = np.pad(np.hstack([part for glyph in glyphs for part in (glyph, gap)]), ((0, 0), (12, 12)))
    paper, contrast = rng.randint(0, 255), rng.randint(50, 255)
    pen = max(paper - contrast, 0) if paper > 127 else min(paper + contrast, 255)
    shades = np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.5) * (pen - paper) + paper
    scale = rng.uniform(10, 24) / _SIZE
    small = cv2.resize(ink, None, fx=scale * rng.uniform(0.9, 1.1), fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(cv2.LUT(small, shades.astype(np.uint8)), cv2.COLOR_GRAY2RGB)


@cache
def _glyph(family: str, character: str) -> Pixels:
    font = _font(family)
    image = Image.new("L", (max(round(font.getlength(character)), 1), 2 * _SIZE))
    ImageDraw.Draw(image).text((0, 1.35 * _SIZE), character, 255, font, "ls")
    return np.asarray(image)


@cache
def _font(family: str) -> ImageFont.FreeTypeFont:
    found = subprocess.check_output(["fc-match", "--format", "%{file}\n%{index}\n%{family}", family], text=True)
    file, index, names = found.split("\n")
    # Another font would stand in without a word, and might draw Chinese as empty boxes.
    if family.partition(":")[0] not in names:
        raise SystemExit(f"The font {family} is missing. models/README.md lists the fonts to install.")
    return ImageFont.truetype(file, _SIZE, int(index), layout_engine=ImageFont.Layout.BASIC)

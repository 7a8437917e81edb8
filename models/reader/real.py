"""The lines of real screenshots, each with the words that the recogniser reads in it when it takes care."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision import reader
from fluency.vision.decoding import Picture, Pixels
from fluency.vision.lines import READING_SIDE, STUDY, find_lines
from models.training.example import load_photo
from models.training.real import RealScreen

KEPT = Path("build/careful-readings.json")
"""Reading takes a quarter of an hour, so the words are kept. Delete the file when the recogniser changes."""


def careful_readings(screens: Sequence[RealScreen], kept: Path = KEPT) -> dict[RealScreen, list[TextLine]]:
    """The regions are in pixels. An illegible line has no words."""
    known = json.loads(kept.read_bytes()) if kept.exists() else {}
    if unread := [screen.path for screen in screens if screen.path.name not in known]:
        with ThreadPoolExecutor(2) as pool:
            known.update(zip([path.name for path in unread], pool.map(_read, unread), strict=True))
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(known), encoding="utf-8")
    return {screen: [TextLine(words, Box(*box)) for box, words in known[screen.path.name]] for screen in screens}


def real_lines(screens: Sequence[RealScreen], kept: Path = KEPT) -> list[tuple[Pixels, str]]:
    lines = []
    for screen, reading in careful_readings(screens, kept).items():
        pixels = load_photo(screen.path)
        lines += [(pixels[line.region.slices].copy(), line.text) for line in reading]
    return lines


def _read(path: Path) -> list[tuple[Box, str]]:
    pixels = load_photo(path)
    boxes = [line.region for line in find_lines(Picture(pixels).screen(READING_SIDE), STUDY)]
    return [(box, reader.read(pixels[box.slices])) for box in boxes if min(box.width, box.height) > 4]

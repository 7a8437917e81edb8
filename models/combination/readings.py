"""The words of the training screenshots, read with care."""

import json
from collections.abc import Sequence
from pathlib import Path

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision.decoding import Picture
from fluency.vision.lines import READING_SIDE, STUDY, find_lines, on_screen
from models.training.example import load_photo
from models.training.real import RealScreen

KEPT = Path("build/careful-readings.json")
"""Reading takes a quarter of an hour, so the words are kept. Delete the file when the reader changes."""
# No thinner line is legible.
THINNEST = 5


def careful_readings(screens: Sequence[RealScreen]) -> dict[RealScreen, tuple[TextLine, ...]]:
    """The lines' regions are in shares of the screen."""
    known = json.loads(KEPT.read_bytes()) if KEPT.exists() else {}
    readings = {}
    for screen in screens:
        picture, name = Picture(load_photo(screen.path)).screen(READING_SIDE), screen.path.name
        if name not in known:
            found = [line for line in find_lines(picture, STUDY) if min(line.region[2:]) >= THINNEST]
            known[name] = [(line.region, line.with_care().text) for line in found]
        readings[screen] = on_screen([TextLine(words, Box(*box)) for box, words in known[name]], picture.place)
    KEPT.parent.mkdir(exist_ok=True)
    KEPT.write_text(json.dumps(known), encoding="utf-8")
    return readings

"""What the reader gives for real screenshots. Each reading is kept on disk, since reading is the slow part."""

import csv
import hashlib
import json
from functools import cache
from pathlib import Path
from random import Random

from fluency.values.boxes import Box
from fluency.values.verdict import TextLine
from fluency.vision.classifier import shipped_classifier
from fluency.vision.lines import on_screen
from fluency.vision.observation import Observation
from fluency.vision.region import region_of
from models.training.real import RealScreen, real_screens
from models.training.views import observed

# Raise the number when the reader changes.
CACHE = Path("build/readings-4")
# Pages with few words are all read. These kinds are many and alike, so only this share of each is.
SHARES = {"page": 0.25, "dark": 0.4, "media": 0.4, "keyboard": 0.3, "banner": 0.5, "dialog": 0.2}
FEW_WORDS = ("sparse", "empty-state", "toast", "spinner", "skeleton", "white", "loading-mask")


def reading(picture: bytes) -> tuple[TextLine, ...]:
    """Return the picture's lines, with their regions as shares of the screen."""
    file = CACHE / f"{hashlib.sha256(picture).hexdigest()[:20]}.json"
    if not file.exists():
        seen = observed(picture, shipped_classifier())
        lines = [(line.text, line.region) for line in on_screen(seen.text, seen.place)]
        CACHE.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(lines), encoding="utf-8")
    return tuple(TextLine(text, Box(*box)) for text, box in json.loads(file.read_bytes()))


def already_read(picture: bytes) -> Observation:
    """Return the picture's observation, with the kept reading in place of a new one."""
    seen = observed(picture, shipped_classifier())
    lines = reading(picture)
    seen.known["recognised"] = tuple(TextLine(line.text, region_of(line.region, seen.screen)) for line in lines)
    return seen


def screens_to_learn(screens: Path) -> list[RealScreen]:
    """Return the part of `train/` that the text model learns from. No held-out owner is in it."""
    return [
        screen
        for screen in real_screens(screens)
        if not screen.held_out
        and (screen.kind in FEW_WORDS or Random(screen.path.name).random() < SHARES.get(screen.kind, 0))
    ]


@cache
def failures(screens: Path) -> dict[Path, str]:
    """Return the manifest's `failure` column, by each picture's path."""
    with (screens / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
        return {screens / row["file"]: row["failure"] for row in csv.DictReader(manifest)}

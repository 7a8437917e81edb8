"""Fits the blockers' words on the training owners, and then the combination on the held-out ones."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import cv2

from fluency.checks.clues import picture_clues, word_clues
from fluency.checks.page import Page
from fluency.values.options import Depth
from fluency.vision import blocker_words
from fluency.vision.card import MODELS
from fluency.vision.classifier import shipped_classifier
from fluency.vision.combination import FILE
from models.combination.drawn import drawn_pages
from models.combination.fitting import Case, fit
from models.combination.readings import careful_readings
from models.combination.words import fit_words
from models.notices.readings import already_read
from models.training.real import real_screens
from models.training.views import as_saved, cropped, jpeg_quality_10, observed

# Altered views add hard cases, but repeat the same pages, so each counts for less, as a drawn page does.
VIEWS = {as_saved: 1, cropped: 0.25, jpeg_quality_10: 0.25}
DRAWN, DRAWN_WEIGHT = 320, 0.5


def clues_of(picture: bytes, depth: Depth) -> dict[str, float]:
    if depth == "quick":
        return picture_clues(observed(picture, shipped_classifier(), depth))
    seen = already_read(picture)
    return picture_clues(seen) | word_clues(seen, Page(seen))


def cases(screens: Path, depth: Depth) -> Iterator[Case]:
    for screen in real_screens(screens):
        for view, weight in VIEWS.items() if screen.held_out else ():
            clues = clues_of(view(screen.path), depth)
            yield Case(clues, screen.label.replace("black", "blank"), view.__name__, weight)
    # Only their words tell the drawn pages apart, so they can teach a quick check nothing.
    for picture, label in drawn_pages(DRAWN) if depth == "thorough" else ():
        yield Case(clues_of(picture, depth), label, "drawn", DRAWN_WEIGHT)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    cv2.setNumThreads(1)
    screens = parser.parse_args().screens
    training = [screen for screen in real_screens(screens) if not screen.held_out]
    words = json.dumps(fit_words(careful_readings(training)), ensure_ascii=False, indent=0)
    (MODELS / blocker_words.FILE).write_text(words + "\n", encoding="utf-8")
    fitted = {depth: asdict(fit(list(cases(screens, depth)), depth)) for depth in get_args(Depth)}
    (MODELS / FILE).write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")

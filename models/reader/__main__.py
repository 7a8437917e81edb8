"""Rebuilds the reader's three models: `python -m models.reader`."""

import argparse
from pathlib import Path

import cv2

from fluency.vision.card import MODELS
from fluency.vision.reader import SKIMMER
from models.reader.quantised import convert
from models.reader.real import real_lines
from models.reader.skimmer import Rows, export_skimmer, trained
from models.training.real import real_screens

STEPS, ROWS = 12_000, 8

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="the real screenshots: manifest.csv and train/")
    arguments = parser.parse_args()
    cv2.setNumThreads(0)
    convert(MODELS)
    screens = [screen for screen in real_screens(arguments.screens) if not screen.held_out]
    export_skimmer(trained(Rows(real_lines(screens), ROWS), STEPS), MODELS / SKIMMER)

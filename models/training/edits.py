"""Turns one page into another: a dark theme, a closer view, paler ink, an emptied content area."""

from random import Random

import cv2
import numpy as np

from models.training.example import Pixels


def darkened(rng: Random, pixels: Pixels) -> Pixels:
    """Makes a dark theme, with the lightness inverted and the hues kept."""
    floor = rng.randint(0, 45)
    span = 1 - floor / 255
    return cv2.transform(pixels, np.column_stack([(np.eye(3) - 2 / 3) * span, np.full(3, 255.0)]))


def zoomed(rng: Random, pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    part = pixels[: round(height * rng.uniform(0.7, 0.95)), : round(width * rng.uniform(0.8, 1))]
    return cv2.resize(part, (width, height))


def paled(rng: Random, pixels: Pixels) -> Pixels:
    background, contrast = np.median(pixels[::16, ::16], axis=(0, 1)), rng.uniform(0.5, 0.9)
    return cv2.transform(pixels, np.column_stack([np.eye(3) * contrast, background * (1 - contrast)]))


def erased(rng: Random, pixels: Pixels, earliest: float, latest: float) -> Pixels | None:
    """Empties the page from a bare row between those heights down to the bottom bars, if there is such a row."""
    height = len(pixels)
    bare = np.flatnonzero(np.ptp(pixels[:, 4:-4, 1], axis=1) < 14)
    starts, ends = bare[(bare >= earliest * height) & (bare <= latest * height)], bare[bare > 0.905 * height]
    if not len(starts):
        return None
    start, end = rng.choice(starts), ends[0] if len(ends) and rng.random() < 0.7 else height
    erased = pixels.copy()
    erased[start:end] = np.median(pixels[height // 4 : height * 7 // 8 : 8, ::8].reshape(-1, 3), axis=0)
    return erased

"""Blockers that no UI library draws: any panel under a weak scrim, tinted coach marks, busy adverts."""

from random import Random

import cv2
import numpy as np

from models.training import overlays
from models.training.example import Example, Layer, Pixels, load_overlay, plain

WEAK_SCRIMS = ("faded", "faded", "faded", "light", "blurred", "coloured", "none")


def tinted(rng: Random, pixels: Pixels) -> Pixels:
    """White becomes a colour, and black stays black or turns white."""
    colour = np.array([rng.randint(30, 255) for _ in range(3)], float)
    ink = np.full(3, 255.0 if colour.mean() < 150 else 0)
    return cv2.transform(pixels, np.column_stack([np.diag((colour - ink) / 255), ink]))


def tinted_coach_mark(rng: Random, page: Pixels, layer: Layer) -> Example:
    example = overlays.block(rng, page, None, layer)
    cover = load_overlay(layer.path)[..., 3:] / 255
    glow = (cover * [rng.randint(0, 190) for _ in range(3)]).astype(np.uint8)
    example.pixels = cv2.add(example.pixels, glow)
    return example


def busy_advert(rng: Random, advert: Pixels, photo: Pixels, artwork: Layer) -> Example:
    """Lays an advert's top, with its skip button, over other artwork."""
    height, width = advert.shape[:2]
    art = load_overlay(artwork.path)
    zoom = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-12, 12), rng.uniform(1.2, 1.9))
    body = cv2.convertScaleAbs(cv2.resize(photo, (width, height)), alpha=rng.uniform(0.35, 1))
    if rng.random() < 0.5:
        body = overlays.over(body, cv2.warpAffine(art, zoom, (width, height)))
    rows = np.interp(np.linspace(0, 1, height), (0.12, 0.22, 0.72, 0.82), (0, 1, 1, 0)) * rng.uniform(0.6, 1)
    share = np.repeat(rows[:, None], width, axis=1).astype(np.float32)
    example = plain(cv2.blendLinear(body, advert, share, 1 - share), "blocked", "fullscreen-ad")
    assert example.masks is not None
    example.masks[..., 0] = 255
    return example

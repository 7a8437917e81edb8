"""Good pages with something scrim-like on them: a dim photograph, a grey block, a coloured backdrop."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from models.training.example import Pixels


def with_pictures(rng: Random, page: Pixels, photos: Sequence[Pixels]) -> Pixels:
    """Adds wide pictures that push the content down. Unlike a pop-up, they cut through none of it."""
    height, width = page.shape[:2]
    result, margin = page, rng.choice((0, rng.randint(6, 18)))
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        bare = np.flatnonzero(np.ptp(result[:, 4:-4, 1], axis=1) < 14)
        bare = bare[(bare > 0.09 * height) & (bare < 0.55 * height)]
        row = rng.choice(bare[: rng.choice((8, None))]) if len(bare) else round(0.11 * height)
        gap, tall = rng.choice((0, margin)), round(height * rng.uniform(0.16, 0.42))
        band = np.repeat(result[row : row + 1], tall + 2 * gap, axis=0)
        band[gap : gap + tall, margin : width - margin] = _picture(rng, photos, (width - 2 * margin, tall))
        result = np.vstack([result[:row], band, result[row:]])[:height]
    bars = round(height * rng.choice((1, 0.925)))
    return np.vstack([result[:bars], page[bars:]])


def with_poster(rng: Random, page: Pixels, advert: Pixels) -> Pixels:
    """Puts an advert's artwork inside a page, without the edges that hold its skip control."""
    height, width = page.shape[:2]
    art = advert[round(0.17 * len(advert)) : round(0.8 * len(advert))]
    top, margin = round(height * rng.uniform(0.1, 0.13)), rng.choice((0, 0, rng.randint(8, 24)))
    tall = round(height * rng.uniform(0.35, 0.68))
    result = page.copy()
    result[top : top + tall, margin : width - margin] = cv2.resize(art[:tall], (width - 2 * margin, tall))
    return result


def on_backdrop(rng: Random, page: Pixels, photos: Sequence[Pixels]) -> Pixels:
    """Lays a light page's content, at full strength, over a picture or a colour."""
    height, width = page.shape[:2]
    top = round(height * rng.choice((0, 0.11)))
    bottom = round(height * rng.choice((1, 0.925, rng.uniform(0.35, 0.7))))
    part, backdrop = page[top:bottom], _picture(rng, photos, (width, bottom - top))
    # Text on mid-grey is what a scrim looks like.
    while 95 < backdrop[::8, ::8].mean() < 195 and np.ptp(backdrop[::8, ::8].mean((0, 1))) < 60:
        backdrop = _picture(rng, photos, (width, bottom - top))
    background = np.median(part[::8, ::8].reshape(-1, 3), axis=0)
    ink = cv2.absdiff(part, (*background, 0)).max(axis=2)  # type: ignore[call-overload]
    opacity = np.minimum(ink / 60, 1).astype(np.float32)
    if backdrop[::8, ::8].mean() < 140:
        # Dark text would vanish, so it turns white.
        part = np.where(part.max(axis=2, keepdims=True) < 170, np.uint8(255), part)
    result = page.copy()
    result[top:bottom] = cv2.blendLinear(part, backdrop, opacity, 1 - opacity)
    return result


def _picture(rng: Random, photos: Sequence[Pixels], size: tuple[int, int]) -> Pixels:
    photo = rng.choice(photos)
    # A part of it, turned any way, since there are few.
    side = round(len(photo) * rng.uniform(0.4, 1))
    x, y = (rng.randint(0, len(photo) - side) for _ in range(2))
    photo = cv2.resize(np.rot90(photo[y : y + side, x : x + side], rng.choice((0, 0, 1, 2))).copy(), size)
    if rng.random() < 0.3:
        photo = cv2.blur(photo, (rng.randint(5, 41),) * 2)
    grey = rng.randint(0, 200)
    wash = [grey] * 3 if rng.random() < 0.6 else [min(255, grey + rng.randint(0, 110)) for _ in range(3)]
    opacity = rng.choice((0, rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8), 1 if max(wash) > 190 or grey < 30 else 0.5))
    return cv2.transform(photo, np.column_stack([np.eye(3) * (1 - opacity), np.array(wash) * opacity]))

"""What capturing does to a page and leaves its label alone: bezels, cropped bars, compression."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from models.training.example import Example, Pixels, rounded, window


def vary(rng: Random, example: Example) -> Example:
    if rng.random() < (0.45 if example.kind == "sparse" else 0.3):
        example = _cropped(rng, example)
    if rng.random() < 0.2:
        example = _both(example, lambda image: cv2.flip(image, 1))
    example = replace(example, pixels=_recoloured(rng, example.pixels))
    roll = rng.random()
    # The screen is found before the network sees it, so a bezel or a band is only what that search left.
    if roll < 0.08:
        example = in_bezel(rng, example)
    elif roll < 0.13:
        example = _letterboxed(rng, example)
    return replace(example, pixels=_compressed(rng, example.pixels))


def in_bezel(rng: Random, example: Example) -> Example:
    height, width = example.pixels.shape[:2]
    unit = min(height, width)
    rim = round(unit * rng.uniform(0.015, 0.08))
    chin = rng.choice((rim, rim, rim, round(rim + unit * rng.uniform(0.05, 0.25))))
    gap_x = round(unit * rng.choice((0, rng.uniform(0, 0.05), rng.uniform(0, 0.14))))
    gap_y = rng.choice((gap_x, round(unit * rng.uniform(0, 0.08))))
    x, y = (gap_x + rim, gap_y + chin) if height > width else (gap_x + chin, gap_y + rim)
    framed = _both(example, lambda image: cv2.copyMakeBorder(image, y, y, x, x, cv2.BORDER_CONSTANT))
    shape = framed.pixels.shape

    def inset(left: int, top: int) -> tuple[float, float, float, float]:
        return (left / shape[1], top / shape[0], 1 - left / shape[1], 1 - top / shape[0])

    radius = round(unit * rng.choice((0, rng.uniform(0.03, 0.14), rng.uniform(0.03, 0.14))))
    # The shade is never mid-grey, which is the scrim around a dialog which fills the screen.
    shade = rng.choice((rng.randint(0, 40),) * 7 + (rng.randint(215, 245),))
    desk = rng.choice((255, 255, rng.randint(225, 255), rng.randint(225, 255), rng.randint(0, 55)))
    canvas = np.full(shape, desk, np.uint8)
    body = cv2.add(np.full(shape, shade, np.uint8), (0, 0, rng.randint(0, 8), 0))
    cv2.copyTo(body, rounded(shape, inset(gap_x, gap_y), rng.choice((0, 1, 1, 1)) * (radius + rim)), canvas)
    cv2.copyTo(framed.pixels, rounded(shape, inset(x, y), radius if chin == rim else 0), canvas)
    if height > width and rng.random() < 0.3:
        canvas[y : y + unit // 14, x + width // 3 : x + 2 * width // 3] = shade
    return replace(framed, pixels=canvas)


def jpeg(pixels: Pixels, quality: int) -> Pixels:
    _, data = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    decoded = cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)
    assert decoded is not None
    return decoded


def _both(example: Example, change: Callable[[Pixels], Pixels]) -> Example:
    masks = None if example.masks is None else change(example.masks)
    return replace(example, pixels=change(example.pixels), masks=masks)


def _cropped(rng: Random, example: Example) -> Example:
    side = rng.choice((0, 0, rng.uniform(0, 0.03)))
    # An advert's skip button and a tall sheet's scrim lie at the very top.
    most = 0.045 if example.kind == "fullscreen-ad" else 0.13
    top = rng.uniform(0.01, most)
    if example.label == "blank" and rng.random() < 0.7:
        # A title left alone at the top edge would look like a first line of content.
        top = rng.choice((0, rng.uniform(0.11, 0.14)))
    area = window((side, top, 1 - side, 1 - rng.uniform(0, 0.11)), example.pixels.shape)
    cropped = _both(example, lambda image: np.ascontiguousarray(image[area]))
    lost_content = (
        example.label == "ok" and cropped.pixels[: len(cropped.pixels) * 3 // 4 : 3, ::3].std((0, 1)).max() < 6
    )
    lost_scrim = example.kind == "sheet" and cropped.masks is not None and cropped.masks[::4, ::4, 0].mean() > 240
    return example if lost_content or lost_scrim else cropped


def _letterboxed(rng: Random, example: Example) -> Example:
    """Adds black bands, as an old app or an emulator leaves."""
    top, bottom, side = rng.choice(
        ((0, rng.randint(20, 130), 0), (rng.randint(10, 60),) * 2 + (0,), (0, 0, rng.randint(2, 60)))
    )
    return _both(example, lambda image: cv2.copyMakeBorder(image, top, bottom, side, side, cv2.BORDER_CONSTANT))


def _recoloured(rng: Random, pixels: Pixels) -> Pixels:
    """Changes the hues, and the brightness only a little: dimness is what gives a scrim away."""
    mix = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.4 else np.eye(3)
    colourfulness = rng.choice((1, 1, rng.uniform(0.2, 1.3)))
    mix = mix * colourfulness + (1 - colourfulness) / 3
    gain, lift = rng.choice(((1, 0), (rng.uniform(0.92, 1.05), rng.uniform(-6, 10))))
    return cv2.transform(pixels, np.column_stack([mix * gain, np.full(3, lift)]))


def _compressed(rng: Random, pixels: Pixels) -> Pixels:
    roll = rng.random()
    if roll < 0.13:
        # It is enlarged first, since a phone's JPEG blocks are small against its screen.
        scale = rng.uniform(1.0, 1.8)
        return jpeg(cv2.resize(pixels, None, fx=scale, fy=scale), rng.randint(8, 14))
    if roll < 0.25:
        scale = rng.uniform(0.6, 0.9)
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return jpeg(pixels, rng.randint(45, 95)) if roll < 0.55 else pixels

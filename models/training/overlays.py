"""Lays a scrim and a blocker on a page."""

from random import Random

import cv2
import numpy as np

from models.training.example import Edges, Example, Layer, Pixels, load_overlay, plain, rounded, window

SCRIM_STYLES = {"black": 60, "faded": 13, "light": 7, "coloured": 7, "blurred": 6, "none": 7}
_CENTRED = ("dialog", "promo", "loading-mask")


def over(page: Pixels, layer: Pixels) -> Pixels:
    through = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2RGB)
    return cv2.add(cv2.multiply(page, through, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))


def block(rng: Random, page: Pixels, content: Edges | None, layer: Layer, style: str | None = None) -> Example:
    """Puts the page under a rendered blocker."""
    pixels, box = load_overlay(layer.path), layer.box
    if layer.scrim != "own" and layer.kind in _CENTRED and rng.random() < 0.6:
        pixels, box = _move(pixels, box, rng.uniform(0.8, 1.1), rng.uniform(-0.07, 0.07))
    elif box[3] > 0.99 and box[1] > 0.2 and rng.random() < 0.3:
        # A sheet that stops above the tab bar or the system bar.
        pixels, box = _move(pixels, box, 1, -rng.uniform(0.04, 0.09))
    return cover(rng, page, content, pixels, box, layer.kind, layer.scrim, style)


def with_toast(rng: Random, example: Example, layer: Layer) -> Example:
    """The label stays. The toast's box is marked as a blocker's would be, so that the close look can find it."""
    pixels, box = load_overlay(layer.path), layer.box
    if layer.kind == "boxed" and rng.random() < 0.6:
        pixels, box = _move(pixels, box, rng.uniform(0.8, 1.1), rng.uniform(-0.07, 0.07))
    if example.masks is not None and layer.kind in ("boxed", "loading-mask"):
        example.masks[(*window(box, pixels.shape), 0)] = 255
    return Example(over(example.pixels, pixels), example.label, example.kind, example.masks)


def block_with_page(
    rng: Random, page: Pixels, content: Edges | None, other: Pixels, style: str | None = None
) -> Example:
    """Puts the page under a panel with part of another page, which gives panels the variety of real content."""
    kind = rng.choice(("dialog", "dialog", "sheet", "sheet", "drawer"))
    if kind == "dialog":
        half = rng.choice((rng.uniform(0.1, 0.35), rng.uniform(0.35, 0.45)))
        side = rng.uniform(0.025, 0.09 if half > 0.35 else 0.17)
        box = (side, 0.5 - half, 1 - side, 0.5 + half)
    elif kind == "sheet":
        box = (0.0, rng.choice((rng.uniform(0.08, 0.25), rng.uniform(0.2, 0.7))), 1.0, 1.05)
    else:
        width, top = rng.uniform(0.6, 0.88), rng.choice((0, 0, 0.035))
        box = rng.choice(((-0.1, top, width, 1.05), (1 - width, top, 1.1, 1.05)))
    rows, columns = window(box, page.shape)
    layer: Pixels = np.zeros((*page.shape[:2], 4), np.uint8)
    height, width = layer[rows, columns].shape[:2]
    source = other[round(0.06 * len(other)) :]
    source = source[: round(height * other.shape[1] / width)]
    layer[rows, columns, :3] = cv2.resize(source, (width, height), interpolation=cv2.INTER_AREA)
    layer[..., 3] = rounded(page.shape, box, 0 if kind == "drawer" else rng.choice((0, 4, 10, 16)))
    layer = cv2.cvtColor(layer, cv2.COLOR_RGBA2mRGBA)
    return cover(rng, page, content, layer, box, kind, "plain" if style else "solo", style)


def mask_only(rng: Random, page: Pixels, content: Edges | None) -> Example:
    """Adds a scrim that stayed after its dialog went."""
    return cover(rng, page, content, np.zeros((*page.shape[:2], 4), np.uint8), None, None, "solo")


def _move(layer: Pixels, box: Edges, scale: float, down: float) -> tuple[Pixels, Edges]:
    height, width = layer.shape[:2]
    x, y = (1 - scale) / 2, (1 - scale) / 2 + down
    moved = cv2.warpAffine(layer, np.array([[scale, 0, x * width], [0, scale, y * height]]), (width, height))
    return moved, (box[0] * scale + x, box[1] * scale + y, box[2] * scale + x, box[3] * scale + y)


def cover(
    rng: Random,
    page: Pixels,
    content: Edges | None,
    layer: Pixels,
    box: Edges | None,
    kind: str | None,
    scrim: str,
    style: str | None = None,
) -> Example:
    example = plain(page.copy(), "blocked", kind)
    assert example.masks is not None
    extent = _extent(rng, content, box, scrim)
    style = style or rng.choices(list(SCRIM_STYLES), list(SCRIM_STYLES.values()))[0]
    if scrim == "solo" or (style == "none" and kind not in _CENTRED):
        style = "strong"
    if scrim == "own":
        example.masks[..., 1] = (layer[..., 3] > 60) * 255
    elif style != "none" and not (scrim == "bare" and rng.random() < 0.75):
        area = window(extent, page.shape)
        example.pixels[area] = _dim(rng, page[area], style)
        example.masks[(*area, 1)] = 255
    if style in ("light", "none", "faded") and scrim in ("plain", "dropdown"):
        # Without a dark scrim, only its shadow sets a white panel apart.
        shadow = np.zeros_like(layer)
        shadow[..., 3] = cv2.blur(layer[..., 3], (rng.randint(7, 25),) * 2) * rng.uniform(0.25, 0.5)
        example.pixels = over(example.pixels, shadow)
        if style == "faded" and rng.random() < 0.3:
            layer = cv2.convertScaleAbs(layer, alpha=rng.uniform(0.65, 0.95))
    example.pixels = over(example.pixels, layer)
    example.masks[window(box or extent, page.shape)] = (255, 0 if box else 255)
    return example


def _extent(rng: Random, content: Edges | None, box: Edges | None, scrim: str) -> Edges:
    """A page's own scrim leaves the title bar and the tab bar bright."""
    _, top, _, bottom = content or (0, rng.uniform(0.085, 0.125), 1, rng.uniform(0.9, 0.94))
    if scrim == "dropdown" and box:
        return (0, box[1], 1, rng.choice((1, bottom)))
    if box and box[3] > 0.85:
        bottom = min(1, box[3]) if box[2] - box[0] > 0.98 else 1
        top = top if box[1] > top + 0.06 else 0
    return (0, rng.choice((0, 0, 0, 0.035, top, top)), 1, rng.choice((1, bottom)))


def _dim(rng: Random, pixels: Pixels, style: str) -> Pixels:
    colour, opacity = (rng.choice((0, 0, 0, 17, 40)),) * 3, rng.uniform(0.3, 0.82)
    if style == "strong":
        opacity = rng.uniform(0.4, 0.75)
    elif style == "faded":
        opacity = rng.uniform(0.1, 0.3)
    elif style == "light":
        colour, opacity = (rng.randint(200, 255),) * 3, rng.uniform(0.5, 0.9)
    elif style == "coloured":
        colour = tuple(rng.randint(0, rng.choice((90, 255))) for _ in range(3))  # type: ignore[assignment]
    elif style == "blurred":
        colour, opacity = (rng.choice((0, 0, 0, 255)),) * 3, rng.uniform(0.1, 0.6)
        size = (rng.randint(5, 25),) * 2
        pixels = cv2.blur(cv2.blur(pixels, size), size)
    return cv2.transform(pixels, np.column_stack([np.eye(3) * (1 - opacity), np.array(colour) * opacity]))

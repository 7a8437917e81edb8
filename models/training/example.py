"""One labelled training picture, and the rendered layers that pictures are made from."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from models.training.render import SIDE

LABELS = ("ok", "blocked", "blank")
KINDS = {
    "ok": ("page", "sparse", "empty-state", "media", "toast"),
    "blocked": (
        "dialog",
        "sheet",
        "promo",
        "permission",
        "consent",
        "login",
        "loading-mask",
        "guide",
        "drawer",
        "fullscreen-ad",
    ),
    "blank": ("flat", "spinner", "skeleton"),
}
TURNS = ("upright", "upside-down", "lying")
"""These say how a tall picture stands. A landscape screen that was turned to be tall is lying."""
ALL_KINDS = [kind for label in LABELS for kind in KINDS[label]]

Pixels = NDArray[Any]
Edges = tuple[float, float, float, float]
"""These are left, top, right and bottom, as shares of the screen."""
WHOLE: Edges = (0, 0, 1, 1)


@dataclass
class Example:
    pixels: Pixels
    label: str | None
    kind: str | None
    masks: Pixels | None
    """Its channels are the box of the blocker or toast, and the scrim. It is None where nobody drew them."""


@dataclass(frozen=True)
class Layer:
    path: Path
    kind: str
    box: Edges
    """This is a blocker's or a toast's panel, a page's content area, or else the whole screen."""
    scrim: str
    dark: bool


def plain(pixels: Pixels, label: str, kind: str | None) -> Example:
    return Example(pixels, label, kind, np.zeros((*pixels.shape[:2], 2), np.uint8))


def read_layers(folder: Path, *, landscape: bool) -> dict[str, list[Layer]]:
    """Indexes the layers by group, and also by `group/kind`."""
    layers = defaultdict(list)
    for entry in sorted(json.loads((folder / "index.json").read_bytes()), key=lambda entry: entry["file"]):
        if (entry["form"] == "landscape") == landscape:
            left, top, right, bottom = entry["box"] or WHOLE
            box = (left, top, right, bottom)
            layer = Layer(folder / entry["file"], entry["kind"], box, entry["scrim"], entry["dark"])
            layers[entry["group"]].append(layer)
            layers[f"{entry['group']}/{entry['kind']}"].append(layer)
    return layers


@cache
def load_page(path: Path) -> Pixels:
    image = load_photo(path)
    if image.shape[0] > image.shape[1]:
        image = cv2.resize(image, (SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA)
    image.flags.writeable = False
    return image


def load_photo(path: Path) -> Pixels:
    image = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    assert image is not None, path
    return image


@cache
def load_overlay(path: Path) -> Pixels:
    """Returns premultiplied RGBA."""
    image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    assert image is not None, path
    return cv2.cvtColor(image, cv2.COLOR_BGRA2RGBA if image.shape[2] == 4 else cv2.COLOR_BGR2RGBA)


def window(box: Edges, shape: tuple[int, ...]) -> tuple[slice, slice]:
    height, width = shape[:2]
    left, top, right, bottom = (max(0.0, edge) for edge in box)
    return slice(round(top * height), round(bottom * height)), slice(round(left * width), round(right * width))


def rounded(shape: tuple[int, ...], box: Edges, radius: int) -> Pixels:
    """Returns a mask of the box with round corners."""
    rows, columns = window(box, shape)
    mask = np.zeros(shape[:2], np.uint8)
    left, top, right, bottom = columns.start + radius, rows.start + radius, columns.stop - radius, rows.stop - radius
    corners = np.array([[left, top], [right - 1, top], [right - 1, bottom - 1], [left, bottom - 1]])
    cv2.fillConvexPoly(mask, corners, 255)
    return cv2.polylines(mask, [corners], True, 255, max(1, 2 * radius), cv2.LINE_AA)

"""Cuts the white panels out of real blocked screenshots, so that each can be laid on any page, light or dark."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from models.training import edits
from models.training.example import Edges, Pixels, load_page, rounded
from models.training.real import RealScreen

_KINDS = ("dialog", "sheet", "permission", "consent", "login")
_WHITE = 225


@dataclass(frozen=True)
class Panel:
    screen: RealScreen
    edges: Edges

    def layer(self, rng: Random, *, dark: bool) -> Pixels:
        """Returns the panel alone, as premultiplied RGBA."""
        pixels = load_page(self.screen.path)
        if dark:
            pixels = cv2.add(edits.darkened(rng, pixels), (rng.randint(8, 28),) * 3 + (0,))
        layer = np.dstack([pixels, rounded(pixels.shape, self.edges, rng.choice((2, 6, 10)))])
        return cv2.cvtColor(layer, cv2.COLOR_RGBA2mRGBA)


def real_panels(screens: Sequence[RealScreen]) -> list[Panel]:
    blocked = [screen for screen in screens if screen.label == "blocked" and screen.kind in _KINDS]
    return [Panel(screen, edges) for screen in blocked if (edges := _white_panel(load_page(screen.path)))]


def _white_panel(pixels: Pixels) -> Edges | None:
    """Finds the largest white shape, if it is a wide rectangle on a dimmed page."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    white = cv2.morphologyEx((grey > _WHITE).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((9, 3), np.uint8))
    outlines, _ = cv2.findContours(white, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    left, top, wide, tall = cv2.boundingRect(outline)
    height, width = grey.shape
    rectangular = cv2.contourArea(outline) > 0.92 * wide * tall
    sized = wide > 0.55 * width and 0.13 * height < tall < 0.75 * height and top > 0.14 * height
    if not (rectangular and sized and top + tall > 0.5 * height and np.median(grey[:top]) < 170):
        return None
    return left / width, top / height, (left + wide) / width, (top + tall) / height

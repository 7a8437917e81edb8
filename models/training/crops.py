"""Draws the close look's examples: square crops around a loading box, a toast, or anything else."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.training import overlays
from models.training.captures import jpeg
from models.training.example import Edges, Example, Pixels, load_page, plain, read_layers
from models.training.real import RealScreen

SIGNS = ("loading", "toast", "other")
CROP = 112
"""A crop has this many pixels across."""
Crop = tuple[Pixels, tuple[str, ...]]
"""It comes with the signs that it may show, since the crop of a real toast may have missed it."""
_MIDDLE: Edges = (0.33, 0.4, 0.67, 0.57)


class Crops:
    def __init__(self, folder: Path, screens: Sequence[RealScreen]) -> None:
        self.layers = read_layers(folder, landscape=False)
        self.pages = [screen.path for screen in screens if screen.label == "ok" and screen.kind != "toast"]
        self.real = {kind: [s.path for s in screens if s.kind == kind] for kind in ("loading-mask", "toast", "dialog")}
        self.recipes: dict[Callable[[Random], Crop], float] = {
            self.loading: 30,
            self.toast: 34,
            self.toast_on_scrim: 4,
            self.other_blocker: 8,
            self.page: 8,
            lambda rng: self._real(rng, "loading-mask", ("loading",)): 7,
            lambda rng: self._real(rng, "toast", ("toast", "other")): 6,
            lambda rng: self._real(rng, "dialog", ("other",)): 3,
        }

    def draw(self, rng: Random) -> Crop:
        (recipe,) = rng.choices(list(self.recipes), list(self.recipes.values()))
        pixels, signs = recipe(rng)
        return _captured(rng, pixels), signs

    def loading(self, rng: Random) -> Crop:
        layer = rng.choice(self.layers["blocker/loading-mask"])
        return _around_mark(rng, overlays.block(rng, self._page(rng), None, layer)), ("loading",)

    def toast(self, rng: Random) -> Crop:
        central = [layer for layer in self.layers["float/toast"] if 0.3 < layer.box[1] < 0.6]
        layer = rng.choice(central if central and rng.random() < 0.2 else self.layers["float/boxed"])
        example = overlays.with_toast(rng, plain(self._page(rng), "ok", "toast"), layer)
        return _around_mark(rng, example, layer.box), ("toast",)

    def toast_on_scrim(self, rng: Random) -> Crop:
        """A scrim blocks the page, whatever the box on it says."""
        dimmed = cv2.convertScaleAbs(self._page(rng, lightest=True), alpha=rng.uniform(0.3, 0.6))
        example = overlays.with_toast(rng, plain(dimmed, "blocked", None), rng.choice(self.layers["float/boxed"]))
        return _around_mark(rng, example), ("other",)

    def other_blocker(self, rng: Random) -> Crop:
        layer = rng.choice(self.layers[rng.choice(("blocker/dialog", "blocker/guide", "blocker/promo"))])
        return _around_mark(rng, overlays.block(rng, self._page(rng), None, layer)), ("other",)

    def page(self, rng: Random) -> Crop:
        return _around(rng, self._page(rng), _MIDDLE), ("other",)

    def _real(self, rng: Random, kind: str, signs: tuple[str, ...]) -> Crop:
        if not self.real[kind]:
            return self.page(rng)
        return _around(rng, load_page(rng.choice(self.real[kind])), _MIDDLE), signs

    def _page(self, rng: Random, *, lightest: bool = False) -> Pixels:
        pages = [load_page(rng.choice(self.pages)) for _ in range(3 if lightest else 1)]
        return max(pages, key=lambda pixels: float(pixels[::16, ::16].mean()))


def _around_mark(rng: Random, example: Example, unmarked: Edges = _MIDDLE) -> Pixels:
    assert example.masks is not None
    x, y, across, down = cv2.boundingRect(np.ascontiguousarray(example.masks[..., 0]))
    height, width = example.pixels.shape[:2]
    box = (x / width, y / height, (x + across) / width, (y + down) / height)
    return _around(rng, example.pixels, box if across else unmarked)


def _around(rng: Random, pixels: Pixels, box: Edges) -> Pixels:
    """Crops as loosely as the first look places a box."""
    height, width = pixels.shape[:2]
    left, top, right, bottom = np.multiply(box, (width, height, width, height))
    side = min(width, max(right - left, bottom - top, 0.28 * width) * rng.uniform(1.1, 1.6))
    x, y = ((low + high) / 2 + side * rng.uniform(-0.1, 0.1) for low, high in ((left, right), (top, bottom)))
    return cv2.getRectSubPix(pixels, (round(side), round(side * rng.uniform(0.88, 1.12))), (round(x), round(y)))


def _captured(rng: Random, pixels: Pixels) -> Pixels:
    if rng.random() < 0.3:
        pixels = np.ascontiguousarray(pixels[..., rng.sample(range(3), 3)])
    scale = rng.uniform(0.65, 1.6)
    pixels = cv2.resize(
        pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    if rng.random() < 0.7:
        pixels = jpeg(pixels, rng.randint(8, 16) if scale > 1 and rng.random() < 0.3 else rng.randint(40, 95))
    return cv2.resize(pixels, (CROP, CROP), interpolation=cv2.INTER_AREA)

"""Draws training examples from real screenshots and rendered layers."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.training import lookalikes, oddities, overlays
from models.training.captures import vary
from models.training.example import ALL_KINDS, Box, Example, Layer, load_overlay, load_page, plain, read_layers
from models.training.real import RealScreen

# Kinds that are hard to tell from their twins, and are drawn more often than they were rendered.
_HARD_OK = ("ok", "ok", "ok", "ok/sparse", "ok/empty-state")
_HARD_BLANK = ("blank", "blank", "blank", "blank/spinner")
_HARD_BLOCKERS = (*("blocker",) * 7, "blocker/loading-mask")
_REAL_KINDS = {"white": "flat", "colour": "flat", "black": "flat"}


class Mixer:
    """Real screenshots are all upright, so a landscape mixer has only rendered pages.

    Level 1 adds good pages that look blocked, and level 2 faults that look good.
    """

    def __init__(self, folder: Path, screens: Sequence[RealScreen], *, landscape: bool = False, level: int = 0) -> None:
        self.layers = read_layers(folder, landscape=landscape)
        self.real = {label: _Pool(screens, label) for label in ("ok", "blocked", "blank") if screens}
        self.recipes = {self.rendered_ok: 16, self.rendered_blank: 9, self.covered: 22, self.masked: 1}
        if screens:
            self.recipes |= {
                self.real_ok: 22,
                self.real_blocked: 14,
                self.real_blank: 3,
                self.shortened: 3,
                self.spliced: 2,
                self.emptied: 2.5,
                self.covered_by_page: 6,
            }
        if level >= 1:
            self.photos = [cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) for path in sorted(folder.glob("photos/*"))]
            self.recipes |= {self.lookalike: 8, self.covered_lookalike: 2}
        if level >= 2:
            self.adverts = [screen.path for screen in screens if screen.kind == "fullscreen-ad"]
            self.recipes |= {
                self.real_ok: 28,
                self.covered: 14,
                self.lookalike: 6,
                self.weakly_covered: 12,
                self.dark_on_dark: 3,
                self.coach_mark: 2,
                self.advert: 3,
                self.restyled_blank: 3,
            }

    def draw(self, rng: Random) -> Example:
        (recipe,) = rng.choices(list(self.recipes), list(self.recipes.values()))
        example = recipe(rng)
        if example.label == "ok" and example.kind != "empty-state" and rng.random() < 0.13:
            layer = rng.choice(self.layers["float/toast"] + self.layers["float/banner"])
            example.pixels = overlays.over(example.pixels, load_overlay(layer.path))
            example.kind = "toast" if layer.kind == "toast" else example.kind
        if rng.random() < (0.3 if example.label == "blank" else 0.12):
            example.pixels = overlays.over(example.pixels, load_overlay(rng.choice(self.layers["float/clutter"]).path))
        if example.kind in ("sparse", "empty-state", "spinner") and rng.random() < 0.2:
            example.pixels = _paled(rng, example.pixels)
        return vary(rng, example)

    def rendered_ok(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_OK)])
        return plain(load_page(layer.path), "ok", layer.kind)

    def rendered_blank(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_BLANK)])
        return plain(load_page(layer.path), "blank", layer.kind)

    def real_ok(self, rng: Random) -> Example:
        screen = self.real["ok"].pick(rng)
        pixels = load_page(screen.path)
        if screen.kind != "media" and pixels[::8, ::8].mean() > 190 and rng.random() < 0.15:
            pixels = _darkened(rng, pixels)
        if screen.kind == "page" and rng.random() < 0.15:
            pixels = _zoomed(rng, pixels)
        return plain(pixels, "ok", screen.kind if screen.kind in ALL_KINDS else None)

    def real_blocked(self, rng: Random) -> Example:
        screen = self.real["blocked"].pick(rng)
        return Example(load_page(screen.path), "blocked", screen.kind, None)

    def real_blank(self, rng: Random) -> Example:
        screen = self.real["blank"].pick(rng)
        pixels = load_page(screen.path)
        pixels = _darkened(rng, pixels) if rng.random() < 0.2 else pixels
        return plain(pixels, "blank", _REAL_KINDS.get(screen.kind, screen.kind))

    def shortened(self, rng: Random) -> Example:
        """A real page cut off after its first rows: the twin of `emptied`."""
        example = self.real_ok(rng)
        pixels = _erased(rng, example.pixels, 0.19, 0.4)
        if pixels is None or pixels[round(0.13 * len(pixels)) : round(0.4 * len(pixels)), 8:-8].std(1).max() < 20:
            return example
        return plain(pixels, "ok", "sparse")

    def emptied(self, rng: Random) -> Example:
        """A real page's bars around nothing, or around a rendered spinner or skeleton."""
        pixels = _erased(rng, self.real_ok(rng).pixels, 0.085, 0.125)
        if pixels is None:
            return self.rendered_blank(rng)
        layer = rng.choice(self.layers["blank"])
        if layer.kind == "flat":
            return plain(pixels, "blank", "flat")
        height = len(pixels)
        inner = load_page(layer.path)[round(layer.box[1] * height) + 1 : round(layer.box[3] * height) - 1]
        top, bottom = round(0.125 * height), rng.choice((height, round(0.925 * height)))
        pixels[top:bottom] = cv2.resize(inner, (pixels.shape[1], bottom - top))
        return plain(pixels, "blank", layer.kind)

    def spliced(self, rng: Random) -> Example:
        """The top of one page over the rest of another: dark above and bright below is not yet a sheet."""
        upper, lower = self.real_ok(rng).pixels, self.real_ok(rng).pixels
        cut = round(len(upper) * rng.uniform(0.25, 0.55))
        return plain(np.vstack([upper[:cut], lower[len(upper) // 9 :][: len(upper) - cut]]), "ok", None)

    def lookalike(self, rng: Random) -> Example:
        if rng.random() < 0.55:
            return plain(lookalikes.with_pictures(rng, self.page(rng, blank=0)[0], self.photos), "ok", "page")
        return plain(lookalikes.on_backdrop(rng, self._light_page(rng)[0], self.photos), "ok", "page")

    def covered_lookalike(self, rng: Random) -> Example:
        return overlays.block(rng, self.lookalike(rng).pixels, None, rng.choice(self.layers["blocker"]))

    def weakly_covered(self, rng: Random) -> Example:
        page, style = self._light_page(rng), rng.choice(oddities.WEAK_SCRIMS)
        if rng.random() < 0.45:
            kind = rng.choice(("sheet", "sheet", "dialog", "loading-mask", "login", "consent"))
            return overlays.block(rng, *page, rng.choice(self.layers[f"blocker/{kind}"]), style)
        other = self._light_page(rng)[0]
        return overlays.block_with_page(rng, *page, oddities.tinted(rng, other) if rng.random() < 0.3 else other, style)

    def dark_on_dark(self, rng: Random) -> Example:
        panel = cv2.add(_darkened(rng, self._light_page(rng)[0]), (rng.randint(5, 20),) * 3 + (0,))
        page = self._dark_page(rng) if rng.random() < 0.5 else (_darkened(rng, self._light_page(rng)[0]), None)
        return overlays.block_with_page(rng, *page, panel)

    def coach_mark(self, rng: Random) -> Example:
        layer = rng.choice([layer for layer in self.layers["blocker/guide"] if layer.scrim == "own"])
        return oddities.tinted_coach_mark(rng, self.page(rng, blank=0)[0], layer)

    def advert(self, rng: Random) -> Example:
        real = self.adverts and rng.random() < 0.5
        advert = load_page(rng.choice(self.adverts) if real else rng.choice(self.layers["blocker/fullscreen-ad"]).path)
        return oddities.busy_advert(rng, advert, rng.choice(self.photos), rng.choice(self.layers["blocker/promo"]))

    def restyled_blank(self, rng: Random) -> Example:
        """On a dark or a coloured background."""
        example = rng.choice((self.real_blank, self.rendered_blank, self.emptied))(rng)
        if example.pixels[::8, ::8].mean() > 190:
            example.pixels = rng.choice((_darkened, _darkened, oddities.tinted))(rng, example.pixels)
        return example

    def covered(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_BLOCKERS)])
        # A dark dialog is mostly met on a dark page.
        page = self._dark_page(rng) if layer.dark and rng.random() < 0.7 else self.page(rng)
        return overlays.block(rng, *page, layer)

    def covered_by_page(self, rng: Random) -> Example:
        other = self._light_page(rng)[0] if rng.random() < 0.8 else self.real_ok(rng).pixels
        page = self._light_page(rng) if rng.random() < 0.7 else self.page(rng)
        # Dark on dark with no panel's edge would be nobody's blocked page.
        if other[::8, ::8].mean() < 90:
            page = self._light_page(rng)
        return overlays.block_with_page(rng, *page, other)

    def masked(self, rng: Random) -> Example:
        return overlays.mask_only(rng, *self._light_page(rng))

    def page(self, rng: Random, blank: float = 0.06) -> tuple[np.ndarray, Box | None]:
        """A page to cover, and its content area where that is known."""
        if self.real and rng.random() < 0.6:
            return self.real_ok(rng).pixels, None
        layer: Layer = rng.choice(self.layers["blank/flat" if rng.random() < blank else "ok"])
        return load_page(layer.path), layer.box

    def _dark_page(self, rng: Random) -> tuple[np.ndarray, Box | None]:
        while True:
            pixels, content = self.page(rng)
            if pixels[::8, ::8].mean() < 70:
                return pixels, content

    def _light_page(self, rng: Random) -> tuple[np.ndarray, Box | None]:
        while True:
            pixels, content = self.page(rng)
            if pixels[::8, ::8].mean() > 190 and pixels[len(pixels) // 5 : -len(pixels) // 5 : 4, ::4].std() > 10:
                return pixels, content


class _Pool:
    """Real screens of one label. Owners and kinds with few screens are drawn more often."""

    def __init__(self, screens: Sequence[RealScreen], label: str) -> None:
        self.screens = [screen for screen in screens if screen.label.replace("black", "blank") == label]
        owners = Counter(screen.owner for screen in self.screens)
        kinds = Counter(screen.kind for screen in self.screens)
        self.weights = list(accumulate(owners[s.owner] ** -0.35 * kinds[s.kind] ** -0.25 for s in self.screens))

    def pick(self, rng: Random) -> RealScreen:
        return rng.choices(self.screens, cum_weights=self.weights)[0]


def _darkened(rng: Random, pixels: np.ndarray) -> np.ndarray:
    """A dark theme: lightness inverted, hues kept."""
    floor = rng.randint(0, 45)
    span = 1 - floor / 255
    return cv2.transform(pixels, np.column_stack([(np.eye(3) - 2 / 3) * span, np.full(3, 255.0)]))


def _zoomed(rng: Random, pixels: np.ndarray) -> np.ndarray:
    height, width = pixels.shape[:2]
    part = pixels[: round(height * rng.uniform(0.7, 0.95)), : round(width * rng.uniform(0.8, 1))]
    return cv2.resize(part, (width, height))


def _paled(rng: Random, pixels: np.ndarray) -> np.ndarray:
    background, contrast = np.median(pixels[::16, ::16], axis=(0, 1)), rng.uniform(0.5, 0.9)
    return cv2.transform(pixels, np.column_stack([np.eye(3) * contrast, background * (1 - contrast)]))


def _erased(rng: Random, pixels: np.ndarray, earliest: float, latest: float) -> np.ndarray | None:
    """Emptied from a bare row between those heights down to the bottom bars. None when no row there is bare."""
    height = len(pixels)
    bare = np.flatnonzero(np.ptp(pixels[:, 4:-4, 1], axis=1) < 14)
    starts, ends = bare[(bare >= earliest * height) & (bare <= latest * height)], bare[bare > 0.905 * height]
    if not len(starts):
        return None
    start, end = rng.choice(starts), ends[0] if len(ends) and rng.random() < 0.7 else height
    erased = pixels.copy()
    erased[start:end] = np.median(pixels[height // 4 : height * 7 // 8 : 8, ::8].reshape(-1, 3), axis=0)
    return erased

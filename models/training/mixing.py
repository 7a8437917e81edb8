"""Draws training examples from real screenshots and rendered layers."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.training import edits, lookalikes, oddities, overlays
from models.training.captures import vary
from models.training.example import (
    ALL_KINDS,
    Edges,
    Example,
    Layer,
    Pixels,
    load_overlay,
    load_page,
    load_photo,
    plain,
    read_layers,
)
from models.training.real import RealScreen

# Kinds that are hard to tell from their twins, and are drawn more often than they were rendered.
_HARD_OK = ("ok", "ok", "ok", "ok/sparse", "ok/empty-state")
_HARD_BLANK = ("blank", "blank", "blank", "blank/spinner")
_HARD_BLOCKERS = (*("blocker",) * 6, "blocker/loading-mask")
_FLOATS = ("float/boxed",) * 4 + ("float/toast",) * 2 + ("float/banner",)
_FLOATS_ON_BLANK = ("float/toast", "float/toast", "float/boxed")
_NEEDED = {*_HARD_OK, *_HARD_BLANK, *_HARD_BLOCKERS, *_FLOATS, "float/clutter", "blank/flat"}
_REAL_KINDS = {"white": "flat", "colour": "flat", "black": "flat"}


class Mixer:
    """Real screenshots are all upright, so a landscape mixer has only rendered pages."""

    def __init__(self, folder: Path, screens: Sequence[RealScreen], *, landscape: bool = False) -> None:
        self.layers = read_layers(folder, landscape=landscape)
        # A very small render has no landscape scenes of some kinds.
        self.complete = all(self.layers[name] for name in _NEEDED)
        self.real = {label: _Pool(screens, label) for label in ("ok", "blocked", "blank") if screens}
        self.photos = [load_photo(path) for path in sorted(folder.glob("photos/*"))]
        self.adverts = [screen.path for screen in screens if screen.kind == "fullscreen-ad"]
        # Each way to make an example, and its share of the examples.
        self.recipes: dict[Callable[[Random], Example], float] = {
            self.rendered_ok: 8,
            self.rendered_blank: 5,
            self.covered: 11,
            self.masked: 0.4,
        }
        if screens:
            self.recipes |= {
                self.real_ok: 29,
                self.shortened: 2,
                self.spliced: 1,
                self.lookalike: 2.5,
                self.poster: 1,
                self.real_blocked: 17,
                self.covered_by_page: 2.5,
                self.covered_lookalike: 0.5,
                self.weakly_covered: 3.5,
                self.dark_on_dark: 2,
                self.option_sheet: 1.5,
                self.coach_mark: 0.5,
                self.advert: 0.7,
                self.real_blank: 3.5,
                self.emptied: 2,
                self.restyled_blank: 1.5,
                self.loading_on_nothing: 0.3,
            }

    def draw(self, rng: Random) -> Example:
        (recipe,) = rng.choices(list(self.recipes), list(self.recipes.values()))
        example = recipe(rng)
        if example.label == "ok" and example.kind not in ("empty-state", "toast") and rng.random() < 0.12:
            layer = rng.choice(self.layers[rng.choice(_FLOATS)])
            example = overlays.with_toast(rng, example, layer)
            example.kind = example.kind if layer.kind == "banner" else "toast"
        elif example.label == "blank" and example.kind == "flat" and rng.random() < 0.22:
            example = overlays.with_toast(rng, example, rng.choice(self.layers[rng.choice(_FLOATS_ON_BLANK)]))
        if rng.random() < (0.25 if example.label == "blank" else 0.1):
            example.pixels = overlays.over(example.pixels, load_overlay(rng.choice(self.layers["float/clutter"]).path))
        if example.kind in ("sparse", "empty-state", "spinner") and rng.random() < 0.2:
            example.pixels = edits.paled(rng, example.pixels)
        return vary(rng, example)

    def rendered_ok(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_OK)])
        return plain(load_page(layer.path), "ok", layer.kind if layer.kind in ALL_KINDS else "page")

    def rendered_blank(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_BLANK)])
        return plain(load_page(layer.path), "blank", layer.kind)

    def real_ok(self, rng: Random) -> Example:
        screen = self.real["ok"].pick(rng)
        pixels = load_page(screen.path)
        if screen.kind != "media" and pixels[::8, ::8].mean() > 190 and rng.random() < 0.15:
            pixels = edits.darkened(rng, pixels)
        if screen.kind == "page" and rng.random() < 0.15:
            pixels = edits.zoomed(rng, pixels)
        if screen.kind == "toast":
            return Example(pixels, "ok", "toast", None)
        return plain(pixels, "ok", screen.kind if screen.kind in ALL_KINDS else None)

    def real_blocked(self, rng: Random) -> Example:
        screen = self.real["blocked"].pick(rng)
        return Example(load_page(screen.path), "blocked", screen.kind, None)

    def real_blank(self, rng: Random) -> Example:
        screen = self.real["blank"].pick(rng)
        pixels = load_page(screen.path)
        pixels = edits.darkened(rng, pixels) if rng.random() < 0.2 else pixels
        return plain(pixels, "blank", _REAL_KINDS.get(screen.kind, screen.kind))

    def shortened(self, rng: Random) -> Example:
        """Cuts a real page off after its first rows: the twin of `emptied`."""
        example = self.real_ok(rng)
        pixels = edits.erased(rng, example.pixels, 0.19, 0.4)
        if pixels is None or pixels[round(0.13 * len(pixels)) : round(0.4 * len(pixels)), 8:-8].std(1).max() < 20:
            return example
        return plain(pixels, "ok", "sparse")

    def emptied(self, rng: Random) -> Example:
        """Puts a real page's bars around nothing, or around a rendered spinner or skeleton."""
        pixels = edits.erased(rng, self.real_ok(rng).pixels, 0.085, 0.125)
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
        """Puts the top of one page over the rest of another: dark above and bright below is not yet a sheet."""
        upper, lower = self.real_ok(rng).pixels, self.real_ok(rng).pixels
        cut = round(len(upper) * rng.uniform(0.25, 0.55))
        return plain(np.vstack([upper[:cut], lower[len(upper) // 9 :][: len(upper) - cut]]), "ok", None)

    def lookalike(self, rng: Random) -> Example:
        if rng.random() < 0.55:
            return plain(lookalikes.with_pictures(rng, self.page(rng, blank=0)[0], self.photos), "ok", "page")
        return plain(lookalikes.on_backdrop(rng, self._light_page(rng)[0], self.photos), "ok", "page")

    def poster(self, rng: Random) -> Example:
        page = self.page(rng, blank=0)[0]
        art = load_page(rng.choice(self.adverts or [layer.path for layer in self.layers["ok/poster"]]))
        return plain(lookalikes.with_poster(rng, page, art), "ok", "page")

    def option_sheet(self, rng: Random) -> Example:
        """Makes a tall sheet that leaves only a dimmed photograph in sight."""
        made = rng.choice((self.poster, self.lookalike))
        page = made(rng).pixels if rng.random() < 0.5 else load_page(rng.choice(self.layers["ok/product"]).path)
        tall = [layer for layer in self.layers["blocker/sheet"] if 0.1 < layer.box[1] < 0.55 and layer.box[3] > 0.99]
        return overlays.block(rng, page, None, rng.choice(tall or self.layers["blocker/sheet"]), "black")

    def loading_on_nothing(self, rng: Random) -> Example:
        """With no content under it, a loading box leaves a page blank."""
        page = plain(load_page(rng.choice(self.layers["blank/flat"]).path), "blank", "spinner")
        return overlays.with_toast(rng, page, rng.choice(self.layers["blocker/loading-mask"]))

    def wide_page(self, rng: Random) -> Pixels:
        """Makes a stand-in for a real landscape screen: real pages side by side, or a photograph."""
        if rng.random() < 0.2:
            return cv2.resize(rng.choice(self.photos), (640, 320))
        tall = rng.randint(200, 400)
        return np.hstack([self.real_ok(rng).pixels[:tall] for _ in range(1 + tall // 240)])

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
        panel = cv2.add(edits.darkened(rng, self._light_page(rng)[0]), (rng.randint(5, 20),) * 3 + (0,))
        page = self._dark_page(rng) if rng.random() < 0.5 else (edits.darkened(rng, self._light_page(rng)[0]), None)
        return overlays.block_with_page(rng, *page, panel)

    def coach_mark(self, rng: Random) -> Example:
        guides = self.layers["blocker/guide"]
        layer = rng.choice([layer for layer in guides if layer.scrim == "own"] or guides)
        return oddities.tinted_coach_mark(rng, self.page(rng, blank=0)[0], layer)

    def advert(self, rng: Random) -> Example:
        real = self.adverts and rng.random() < 0.5
        advert = load_page(rng.choice(self.adverts) if real else rng.choice(self.layers["blocker/fullscreen-ad"]).path)
        return oddities.busy_advert(rng, advert, rng.choice(self.photos), rng.choice(self.layers["blocker/promo"]))

    def restyled_blank(self, rng: Random) -> Example:
        """Puts a blank page on a dark or a coloured background."""
        example = rng.choice((self.real_blank, self.rendered_blank, self.emptied))(rng)
        if example.pixels[::8, ::8].mean() > 190:
            example.pixels = rng.choice((edits.darkened, edits.darkened, oddities.tinted))(rng, example.pixels)
        return example

    def covered(self, rng: Random) -> Example:
        layer = rng.choice(self.layers[rng.choice(_HARD_BLOCKERS)])
        # A dark dialog is mostly met on a dark page.
        dark = layer.dark and rng.random() < 0.7
        page = self._dark_page(rng) if dark else self.page(rng, blank=0 if layer.kind == "loading-mask" else 0.06)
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

    def page(self, rng: Random, blank: float = 0.06) -> tuple[Pixels, Edges | None]:
        """Returns a page to cover, and its content area where that is known."""
        if self.real and rng.random() < 0.75:
            return self.real_ok(rng).pixels, None
        layer: Layer = rng.choice(self.layers["blank/flat" if rng.random() < blank else "ok"])
        return load_page(layer.path), layer.box

    def _dark_page(self, rng: Random) -> tuple[Pixels, Edges | None]:
        return self._page_where(rng, lambda pixels: pixels[::8, ::8].mean() < 70)

    def _light_page(self, rng: Random) -> tuple[Pixels, Edges | None]:
        def light_and_busy(pixels: Pixels) -> bool:
            middle = pixels[len(pixels) // 5 : -len(pixels) // 5 : 4, ::4]
            return bool(pixels[::8, ::8].mean() > 190 and middle.std() > 10)

        return self._page_where(rng, light_and_busy)

    def _page_where(self, rng: Random, wanted: Callable[[Pixels], bool]) -> tuple[Pixels, Edges | None]:
        """A very small set that has no such page gives any."""
        for _ in range(100):
            pixels, content = self.page(rng)
            if wanted(pixels):
                break
        return pixels, content


class _Pool:
    """Holds the real screens of one label. Owners and kinds with few screens are drawn more often."""

    def __init__(self, screens: Sequence[RealScreen], label: str) -> None:
        self.screens = [screen for screen in screens if screen.label.replace("black", "blank") == label]
        owners = Counter(screen.owner for screen in self.screens)
        kinds = Counter(screen.kind for screen in self.screens)
        self.weights = list(accumulate(owners[s.owner] ** -0.3 * kinds[s.kind] ** -0.3 for s in self.screens))

    def pick(self, rng: Random) -> RealScreen:
        return rng.choices(self.screens, cum_weights=self.weights)[0]

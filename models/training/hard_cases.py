"""The refining runs' examples: the usual ones, and more of those that a first model gets wrong."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.training import edits, lookalikes, overlays
from models.training.example import Example, Layer, Pixels, load_overlay, load_page, plain
from models.training.mixing import Mixer
from models.training.panels import real_panels
from models.training.real import RealScreen


class HardMixer(Mixer):
    def __init__(self, folder: Path, screens: Sequence[RealScreen]) -> None:
        super().__init__(folder, screens)
        self.panels = real_panels(screens)
        self.recipes |= {
            self.dark_dialog: 3,
            self.game_dialog: 2,
            self.small_skip: 1.2,
            self.captcha: 0.4,
            self.error_overlay: 0.5,
            self.dark_good_page: 4,
            self.cards_on_colour: 2,
            self.game: 1.2,
            self.poster: 2,
            self.marked_good_page: 3.5,
            self.marked_blank: 2.5,
            self.empty_web_view: 1.2,
            self.launch_logo: 0.4,
            self.padded: 0.8,
        }
        if self.panels:
            self.recipes[self.moved_panel] = 5

    def moved_panel(self, rng: Random) -> Example:
        panel, dark = rng.choice(self.panels), rng.random() < 0.5
        page = self._darkish(rng) if dark or rng.random() < 0.3 else self.page(rng)[0]
        layer = panel.layer(rng, dark=dark)
        return overlays.cover(rng, page, None, layer, panel.edges, panel.screen.kind, "solo" if dark else "plain")

    def dark_dialog(self, rng: Random) -> Example:
        layer = self._layer(rng, "dark/dialog", "dark/sheet")
        return overlays.block(rng, self._darkish(rng), None, layer, rng.choice(("black", "black", "blurred")))

    def game_dialog(self, rng: Random) -> Example:
        page = rng.choice((self.game, self.game, self.real_ok))(rng).pixels
        example = overlays.block(rng, page, None, self._layer(rng, "hard/game-dialog"))
        example.kind = "dialog"
        return example

    def small_skip(self, rng: Random) -> Example:
        """Makes an advert of artwork and one small control. Its twin, `poster`, has a page's bars instead."""
        art = load_page(rng.choice(self.adverts)) if self.adverts else self.game(rng).pixels
        height, width = art.shape[:2]
        art = cv2.resize(art[round(0.13 * height) : round(rng.uniform(0.8, 1) * height)], (width, height))
        example = plain(self._with(rng, art, "hard/skip"), "blocked", "fullscreen-ad")
        assert example.masks is not None
        example.masks[..., 0] = 255
        return example

    def captcha(self, rng: Random) -> Example:
        example = overlays.block(rng, *self.page(rng), self._layer(rng, "hard/captcha"))
        example.kind = "dialog"
        return example

    def error_overlay(self, rng: Random) -> Example:
        example = overlays.block(rng, *self.page(rng), self._layer(rng, "hard/error-overlay"))
        example.kind = "dialog"
        return example

    def dark_good_page(self, rng: Random) -> Example:
        page = self._darkish(rng)
        if rng.random() < 0.25:
            page = lookalikes.with_pictures(rng, page, self.photos)
        return plain(page, "ok", None)

    def cards_on_colour(self, rng: Random) -> Example:
        return plain(load_page(self._layer(rng, "hard/cards").path), "ok", "page")

    def game(self, rng: Random) -> Example:
        return plain(load_page(self._layer(rng, "hard/game").path), "ok", "media")

    def marked_good_page(self, rng: Random) -> Example:
        example = self.real_ok(rng)
        mark = rng.choice(("field/hint", "field/hint", "field/hint", "field/notification", "field/touch"))
        return Example(self._with(rng, example.pixels, mark), "ok", None, None)

    def marked_blank(self, rng: Random) -> Example:
        page = load_page(self._layer(rng, "blank/flat").path)
        return plain(self._with(rng, page, rng.choice(("field/notification", "field/touch"))), "blank", "flat")

    def empty_web_view(self, rng: Random) -> Example:
        return plain(load_page(self._layer(rng, "field/web-view").path), "blank", "flat")

    def launch_logo(self, rng: Random) -> Example:
        return plain(load_page(self._layer(rng, "field/launch-logo").path), "blank", "spinner")

    def padded(self, rng: Random) -> Example:
        """Pads a page with grey to the right and below, as a recorder does. The grey is no scrim."""
        example = rng.choice((self.real_ok, self.real_ok, self.real_ok, self.real_blocked, self.rendered_blank))(rng)
        height, width = example.pixels.shape[:2]
        below, right = rng.choice(((1, 0), (1, 1), (0, 1)))
        edges = (0, below * rng.randint(10, height // 3), 0, right * rng.randint(6, width // 3))
        pixels = cv2.copyMakeBorder(example.pixels, *edges, cv2.BORDER_CONSTANT, value=(128, 128, 128))
        return Example(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA), example.label, None, None)

    def _darkish(self, rng: Random) -> Pixels:
        """Returns a good page in a dark theme: a rendered one, a real one, or a real light one inverted."""
        which = rng.random()
        if which < 0.35:
            return load_page(self._layer(rng, "dark/page", "dark/cards").path)
        if which < 0.6:
            return self._dark_page(rng)[0]
        return edits.darkened(rng, self._light_page(rng)[0])

    def _layer(self, rng: Random, *names: str) -> Layer:
        return rng.choice(self.layers[rng.choice(names)])

    def _with(self, rng: Random, page: Pixels, name: str) -> Pixels:
        return overlays.over(np.ascontiguousarray(page), load_overlay(self._layer(rng, name).path))

"""The two ONNX networks: the first look at a whole screen, and the close look at one box on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import onnxruntime

from fluency.values.causes import Label
from fluency.vision.card import MODELS, model_card
from fluency.vision.decoding import Pixels, Screen, resized
from fluency.vision.lazy import Lazy, once

Name = TypeVar("Name", bound=str)

# The first look was trained at these two lengths of the shorter side. The second takes twice as long.
GLANCE, CAREFUL = 112, 160
# The close look was trained on squares of this side.
CROP = 112
# A landscape screen that is turned by mistake gets a wrong verdict, so the network must be this sure.
SURELY_SIDEWAYS = 0.7


@dataclass(frozen=True)
class Classification:
    labels: dict[Label, float]
    kinds: dict[Label, dict[str, float]]
    """This holds the probability of each kind, given its label."""
    blocker: Pixels
    """This coarse map of the screen says how likely each cell is to be part of the blocker, or of a boxed toast."""


class Classifier(Lazy):
    """Threads may share one."""

    def __init__(self, folder: Path = MODELS) -> None:
        super().__init__()
        self.card, self._folder = model_card(folder), folder
        self._first_look = _session(folder / "classifier.onnx")

    def __call__(self, screen: Screen, *, twice: bool) -> Classification:
        """A glance can be sure and wrong, so how sure it is does not decide whether to look twice."""
        label_logits, kind_logits, _, blocker = self._look(fitted(screen, GLANCE))
        if twice:
            # The picture is mirrored, so that the two looks share fewer mistakes.
            careful_labels, careful_kinds, _, mirrored = self._look(np.fliplr(fitted(screen, CAREFUL)))
            blocker = np.ascontiguousarray(np.fliplr(mirrored))
            label_logits, kind_logits = (label_logits + careful_labels) / 2, (kind_logits + careful_kinds) / 2
        kinds, start = {}, 0
        for label in self.card.labels:
            names = self.card.kinds[label]
            kinds[label] = _softmax(names, kind_logits[start : start + len(names)])
            start += len(names)
        return Classification(_softmax(self.card.labels, label_logits / self.card.temperature), kinds, blocker)

    def turns(self, wide: Screen) -> int:
        """Returns the anticlockwise quarter turns that make a wide picture upright: 0 for a real landscape screen."""
        one, three = (
            _softmax(self.card.turns, self._look(np.rot90(fitted(wide, GLANCE), turns))[2]) for turns in (1, 3)
        )
        if 1 - (one["lying"] + three["lying"]) / 2 < SURELY_SIDEWAYS:
            return 0
        return 1 if one["upright"] + three["upside-down"] > three["upright"] + one["upside-down"] else 3

    def signs(self, crop: Pixels) -> dict[str, float]:
        """Says how likely a square crop is to show a loading box, a toast, or something other."""
        pixels = cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)
        return _softmax(self.card.signs, self._close_look.run(None, {"pixels": pixels})[0])

    @once
    def _close_look(self) -> onnxruntime.InferenceSession:
        return _session(self._folder / "close-look.onnx")

    def _look(self, pixels: Pixels) -> list[Pixels]:
        """Returns the logits of labels, kinds and turns, and the map of the blocker."""
        return list(self._first_look.run(None, {"pixels": np.ascontiguousarray(pixels)}))


@cache
def shipped_classifier() -> Classifier:
    return Classifier()


def fitted(screen: Screen, side: int) -> Pixels:
    """Squeezes the screen to the classifier's shape, upright or on its side as it stands."""
    width, height = screen.size
    return resized(screen.pixels, (2 * side, side) if width > height else (side, 2 * side))


def _session(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Pictures run side by side, each on one thread, so no result depends on the number of cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file.read_bytes(), options, providers=["CPUExecutionProvider"])


def _softmax(names: Sequence[Name], logits: Pixels) -> dict[Name, float]:
    odds = np.exp(logits.astype(float) - logits.max())
    return dict(zip(names, (odds / odds.sum()).tolist(), strict=True))

"""The ONNX classifier: how likely each label and kind is, and where the blocker lies."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from fluency.values.causes import Label
from fluency.vision.card import MODELS, model_card
from fluency.vision.decoding import Pixels, Screen

# The shorter side of the two sizes that the classifier knows. A close look takes twice as long as a glance.
GLANCE, CLOSE = 112, 160
SURE_AT_A_GLANCE = 0.97


@dataclass(frozen=True)
class Classification:
    labels: dict[Label, float]
    kinds: dict[Label, dict[str, float]]
    """Given each label, how likely each of its kinds is."""
    blocker: Pixels
    """A coarse map of the screen: how likely each cell is to be part of the blocker."""


class Classifier:
    """Safe to share between threads."""

    def __init__(self, folder: Path = MODELS) -> None:
        self.card = model_card(folder)
        options = onnxruntime.SessionOptions()
        # Pictures run side by side, each on one thread, so no result depends on the number of cores.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        weights = (folder / "classifier.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def __call__(self, screen: Screen) -> Classification:
        label_logits, kind_logits, blocker = self._look(screen, GLANCE)
        if max(_softmax(label_logits)) < SURE_AT_A_GLANCE:
            close_labels, close_kinds, blocker = self._look(screen, CLOSE)
            label_logits, kind_logits = (label_logits + close_labels) / 2, (kind_logits + close_kinds) / 2
        kinds, start = {}, 0
        for label in self.card.labels:
            names = self.card.kinds[label]
            kinds[label] = dict(zip(names, _softmax(kind_logits[start : start + len(names)]), strict=True))
            start += len(names)
        labels = dict(zip(self.card.labels, _softmax(label_logits / self.card.temperature), strict=True))
        return Classification(labels, kinds, blocker)

    def _look(self, screen: Screen, side: int) -> list[Pixels]:
        return list(self._session.run(None, {"pixels": fitted(screen, side)}))


@cache
def shipped_classifier() -> Classifier:
    return Classifier()


def fitted(screen: Screen, side: int) -> Pixels:
    """Squeezed to the classifier's shape, upright or on its side as the screen is."""
    width, height = screen.size
    shape = (2 * side, side) if width > height else (side, 2 * side)
    return cv2.resize(screen.pixels, shape, interpolation=cv2.INTER_AREA)


def _softmax(logits: Pixels) -> list[float]:
    odds = np.exp(logits.astype(float) - logits.max())
    return [float(share) for share in odds / odds.sum()]

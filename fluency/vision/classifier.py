"""The ONNX classifier: how likely each label and kind is, and where the blocker lies."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from fluency.values.verdict import Label
from fluency.vision.card import MODELS, model_card
from fluency.vision.decoding import Pixels, Screen

SHORT_SIDE, LONG_SIDE = 160, 320


@dataclass(frozen=True)
class Answer:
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

    def __call__(self, pixels: Pixels) -> Answer:
        """`pixels` is from `fitted`."""
        label_logits, kind_logits, blocker = self._session.run(None, {"pixels": pixels})
        kinds, start = {}, 0
        for label in self.card.labels:
            names = self.card.kinds[label]
            kinds[label] = dict(zip(names, _softmax(kind_logits[start : start + len(names)]), strict=True))
            start += len(names)
        labels = dict(zip(self.card.labels, _softmax(label_logits / self.card.temperature), strict=True))
        return Answer(labels, kinds, blocker)


def fitted(screen: Screen) -> Pixels:
    """Squeezed to the classifier's shape, upright or on its side as the screen is."""
    width, height = screen.size
    shape = (LONG_SIDE, SHORT_SIDE) if width > height else (SHORT_SIDE, LONG_SIDE)
    return cv2.resize(screen.pixels, shape, interpolation=cv2.INTER_AREA)


def _softmax(logits: Pixels) -> list[float]:
    odds = np.exp(logits.astype(float) - logits.max())
    return [float(share) for share in odds / odds.sum()]

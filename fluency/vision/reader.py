"""The two PP-OCR models in `rapidocr`'s wheel: one finds the lines of text, and one reads a line.

They are run here and not through `rapidocr`'s own engine. That takes most of a second to import, can download models,
and pads each line to seven characters, so that a short line costs as much as a long one.
"""

from functools import cache
from importlib.metadata import distribution
from math import ceil, floor
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from fluency.vision.decoding import Pixels

FINDER, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
# What the models were built for: sides that are multiples of 32, and lines 48 pixels high.
STRIDE, LINE_HEIGHT = 32, 48
# The next four are `rapidocr`'s defaults. The finder marks the core of a line, and the core is grown to the line.
TEXT_CHANCE, LINE_CHANCE, GROWTH, LEGIBLE = 0.3, 0.5, 1.6, 0.5
# Any thinner core is a rule or a speck.
THINNEST_CORE = 3
# The time to read a line goes with its width. On `screens/train`, most lines read as well at little over half of it.
# Small Latin letters run together, and the model is then uncertain, so such a line is read again at its full width.
NARROW, CERTAIN = 0.58, 0.97
# A row of pixels is part of the letters if it has this share of the edges of the busiest row.
INKED_ROW = 0.2
MARGIN = 0.25
# In line heights. It bounds the time and memory that a stripe mistaken for a line can take.
LONGEST_LINE = 50


class Box(NamedTuple):
    """In pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def scaled(self, factor: float) -> "Box":
        """Rounded outwards, so that it is never empty."""
        left, top, right, bottom = (side * factor for side in self)
        return Box(floor(left), floor(top), ceil(right), ceil(bottom))

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)


class Reader:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._finder = _session(FINDER)

    def find(self, pixels: Pixels) -> list[Box]:
        """The upright lines of text in an RGB picture, at the size given."""
        height, width = pixels.shape[:2]
        padded = cv2.copyMakeBorder(pixels, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE)
        chances = _run(self._finder, padded)[0, :height, :width]
        cores = cv2.dilate((chances > TEXT_CHANCE).astype(np.uint8), np.ones((2, 2), np.uint8))
        _, numbers, stats, _ = cv2.connectedComponentsWithStats(cores)
        means = np.bincount(numbers.ravel(), chances.ravel())[1:] / stats[1:, cv2.CC_STAT_AREA]
        boxes = []
        for x, y, across, down, _ in stats[1:][means >= LINE_CHANCE].tolist():
            if min(across, down) >= THINNEST_CORE:
                grow = round(GROWTH * (across - 1) * (down - 1) / (2 * (across + down - 2)))
                right, bottom = min(x + across - 1 + grow, width), min(y + down - 1 + grow, height)
                boxes.append(Box(max(x - grow, 0), max(y - grow, 0), right, bottom))
        return boxes

    def read(self, line: Pixels) -> str:
        """The words in an RGB picture of one line, or none if it is illegible."""
        line = _trimmed(line)
        text, certainty = self._read(line, NARROW)
        if text and certainty < CERTAIN:
            text, certainty = self._read(line, 1)
        return text if certainty >= LEGIBLE else ""

    def _read(self, line: Pixels, stretch: float) -> tuple[str, float]:
        """The words, and the mean chance of their characters."""
        height, width = line.shape[:2]
        across = round(LINE_HEIGHT * np.clip(stretch * width / height, 1, LONGEST_LINE))
        # Loaded apart from the finder, since a search of a page's corners often finds no line to read.
        with _loading:
            recogniser, alphabet = _recogniser()
        chances = _run(recogniser, cv2.resize(line, (across, LINE_HEIGHT)))
        best = chances.argmax(axis=1)
        # The model answers for each narrow slice. A character is a run of slices that agree, and 0 is a gap.
        starts = np.flatnonzero((np.diff(best, prepend=0) != 0) & (best != 0))
        if not len(starts):
            return "", 0.0
        text = "".join(alphabet[number] for number in best[starts]).strip()
        return text, float(chances[starts, best[starts]].mean())


_loading = Lock()
_reader = cache(Reader)


def shared_reader() -> Reader:
    """Loaded by the first thread that needs it, while the others wait."""
    with _loading:
        return _reader()


@cache
def _recogniser() -> tuple[onnxruntime.InferenceSession, list[str]]:
    """The model, and the character that each of its answers stands for."""
    session = _session(RECOGNISER)
    characters = session.get_modelmeta().custom_metadata_map["character"].splitlines()
    return session, ["", *characters, " "]


def _trimmed(line: Pixels) -> Pixels:
    """The box of a small line is far taller than its letters, which would then be too small to read."""
    grey = cv2.cvtColor(line, cv2.COLOR_RGB2GRAY).astype(np.int16)
    edges = np.abs(np.diff(grey, axis=1)).sum(axis=1)
    top, bottom = np.flatnonzero(edges >= INKED_ROW * edges.max())[[0, -1]]
    margin = ceil(MARGIN * (bottom - top + 1))
    return line[max(top - margin, 0) : bottom + 1 + margin]


def _session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Pictures run side by side, each on one thread, so no result depends on the number of cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Nearly every input has a new shape, and a memory plan would be kept for each.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    weights = distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    return onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])


def _run(session: onnxruntime.InferenceSession, pixels: Pixels) -> Pixels:
    """Both models take blue, green and red planes from -1 to 1."""
    planes = pixels[..., ::-1].transpose(2, 0, 1).astype(np.float32) / 127.5 - 1
    answer: Pixels = session.run(None, {"x": planes[None]})[0][0]
    return answer

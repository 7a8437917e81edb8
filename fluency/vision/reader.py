"""The two PP-OCR models: one finds the lines of text, and one reads a line. `models/reader` makes their files."""

from functools import cache
from math import ceil
from statistics import fmean
from string import ascii_letters
from threading import Lock

import cv2
import numpy as np
import onnxruntime

from fluency.values.boxes import Box
from fluency.vision.card import MODELS
from fluency.vision.decoding import Pixels

# The finder takes sides that are multiples of the first, and the recogniser takes lines as high as the second.
STRIDE, LINE_HEIGHT = 32, 32
# These four are PP-OCR's defaults. The finder marks the core of a line, and the core is grown to the line.
TEXT_PROBABILITY, LINE_PROBABILITY, GROWTH, LEGIBLE = 0.3, 0.5, 1.6, 0.5
# Any thinner core is a rule or a speck.
THINNEST_CORE = 3
# The time to read a line goes with its width, so in a hurry it is squeezed, and read again only if it is in doubt.
NARROW, WIDE = 0.66, 1.15
# Small Latin letters run together first, so they must be the more certain. All four were chosen on `screens/train`.
CERTAIN_LINE, CERTAIN_LATIN = 0.8, 0.95
LATIN = frozenset(ascii_letters + "{}[]")
# A row of pixels is part of the letters if it has this share of the edges of the busiest row.
# So is a column, if its sharpest edge is this share of the sharpest of all.
INKED_ROW, INKED_COLUMN = 0.2, 0.1
# In the letters' heights, this much is left above and below them, and twice as much at each end.
MARGIN = 0.15
# This many line heights bound the time and memory that a stripe mistaken for a line can take.
LONGEST_LINE = 80

_loading = Lock()
_sessions: dict[str, onnxruntime.InferenceSession] = {}


def find(pixels: Pixels) -> list[Box]:
    """Return the upright lines of text in an RGB picture, searched at the size given."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE)
    probabilities = _run("reader-finder.onnx", padded)[0, :height, :width]
    cores = cv2.dilate((probabilities > TEXT_PROBABILITY).astype(np.uint8), np.ones((2, 2), np.uint8))
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(cores)
    means = np.bincount(numbers.ravel(), probabilities.ravel())[1:] / stats[1:, cv2.CC_STAT_AREA]
    boxes = []
    for x, y, across, down, _ in stats[1:][means >= LINE_PROBABILITY].tolist():
        if min(across, down) >= THINNEST_CORE:
            grow = round(GROWTH * (across - 1) * (down - 1) / (2 * (across + down - 2)))
            right, bottom = min(x + across - 1 + grow, width), min(y + down - 1 + grow, height)
            boxes.append(Box.between(max(x - grow, 0), max(y - grow, 0), right, bottom))
    return boxes


def read(line: Pixels, *, hurried: bool = False) -> str:
    """Return the words in an RGB picture of one line, or none if it is illegible."""
    if min(line.shape[:2]) < THINNEST_CORE:
        return ""
    line = _trimmed(line)
    text, certainties = _read(line, NARROW if hurried else WIDE)
    if hurried and len(text) > 1 and _is_in_doubt(text, certainties):
        text, certainties = _read(line, WIDE)
    return text.strip() if text and fmean(certainties) >= LEGIBLE else ""


def session(name: str) -> onnxruntime.InferenceSession:
    """Return a shipped model. The first thread that needs it loads it, while the others wait."""
    with _loading:
        if name not in _sessions:
            options = onnxruntime.SessionOptions()
            # Pictures run side by side, each on one thread, so no result depends on the number of cores.
            options.intra_op_num_threads = options.inter_op_num_threads = 1
            # Nearly every input has a new shape, and a memory plan would be kept for each.
            options.enable_mem_pattern = False
            options.log_severity_level = 3
            weights = (MODELS / name).read_bytes()
            _sessions[name] = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        return _sessions[name]


def _read(line: Pixels, stretch: float) -> tuple[str, list[float]]:
    """Return the words, and the probability of each of their characters."""
    height, width = line.shape[:2]
    across = round(LINE_HEIGHT * np.clip(stretch * width / height, 1, LONGEST_LINE))
    probabilities = _run("reader-recogniser.onnx", cv2.resize(line, (across, LINE_HEIGHT)))
    best = probabilities.argmax(axis=1)
    # The model answers for each narrow slice. A character is a run of slices that agree, and 0 is a gap.
    starts = np.flatnonzero((np.diff(best, prepend=0) != 0) & (best != 0))
    alphabet = _alphabet()
    return "".join(alphabet[number] for number in best[starts]), probabilities[starts, best[starts]].tolist()


def _is_in_doubt(text: str, certainties: list[float]) -> bool:
    letters = [certainty for character, certainty in zip(text, certainties, strict=True) if character in LATIN]
    # A squeezed `null` can lose its first or last letter, and the model is no less certain of the rest.
    return "ul" in text or fmean(certainties) < CERTAIN_LINE or fmean(letters or [1]) < CERTAIN_LATIN


@cache
def _alphabet() -> list[str]:
    """Return the character that each of the recogniser's answers stands for."""
    characters = session("reader-recogniser.onnx").get_modelmeta().custom_metadata_map["character"]
    return ["", *characters.splitlines(), " "]


def _trimmed(line: Pixels) -> Pixels:
    """The box of a small line is far taller than its letters, which would then be too small to read."""
    grey = cv2.cvtColor(line, cv2.COLOR_RGB2GRAY).astype(np.int16)
    steps = np.abs(np.diff(grey, axis=1))
    rows = steps.sum(axis=1)
    top, bottom = np.flatnonzero(rows >= INKED_ROW * rows.max())[[0, -1]]
    columns = steps[top : bottom + 1].max(axis=0)
    left, right = np.flatnonzero(columns >= INKED_COLUMN * columns.max())[[0, -1]]
    margin = ceil(MARGIN * (bottom - top + 1))
    return line[max(top - margin, 0) : bottom + 1 + margin, max(left - 2 * margin, 0) : right + 2 + 2 * margin]


def _run(model: str, pixels: Pixels) -> Pixels:
    """Both models take blue, green and red planes from -1 to 1."""
    planes = pixels[..., ::-1].transpose(2, 0, 1).astype(np.float32) / 127.5 - 1
    answer: Pixels = session(model).run(None, {"x": planes[None]})[0][0]
    return answer

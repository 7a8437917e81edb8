"""Tells a picture of a whole desktop window, such as DevTools with its simulator, from a landscape screen."""

import cv2
import numpy as np

from fluency.vision.decoding import Pixels

# A window's small print is legible to these rules at this height. No desktop window is lower than the second.
DESKTOP_SIDE, LOWEST_WINDOW = 480, 560
# A line of a 13-pixel font fills about 1.5% of an editor's height. A tablet's lines fill 2%, and a phone's 4%.
SMALL_PRINT = 0.019
# A file tree alone has this many lines, and an editor at least three panes: simulator, files and code.
FEWEST_LINES, FEWEST_DIVIDERS = 16, 2
# Light panes differ by only a few levels. Ink differs by many.
_PANE_STEP, _INK_STEP = 3, 40


def is_desktop_window(light: Pixels) -> bool:
    """A desktop window has several panes side by side, with many lines of small print."""
    return _dividers(light) >= FEWEST_DIVIDERS and _small_lines(light) >= FEWEST_LINES


def _dividers(light: Pixels) -> int:
    """Count the straight edges down most of the picture, away from its sides."""
    width = light.shape[1]
    straight = (cv2.absdiff(light[:, 2:], light[:, :-2]) >= _PANE_STEP).mean(axis=0) > 0.7
    columns = np.flatnonzero(straight[round(0.08 * width) : round(0.92 * width)])
    # The two sides of a rule or a gutter are one divider.
    return int((np.diff(columns, prepend=-width) > 0.03 * width).sum())


def _small_lines(light: Pixels) -> int:
    """Count the most lines of small print that stand one above another."""
    height = len(light)
    ink = (cv2.absdiff(light[:, 1:], light[:, :-1]) > _INK_STEP).astype(np.uint8)
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, height // 100), np.uint8))
    boxes = cv2.connectedComponentsWithStats(words)[2][1:]
    wide, tall = boxes[:, cv2.CC_STAT_WIDTH], boxes[:, cv2.CC_STAT_HEIGHT]
    lines = boxes[(tall >= 0.006 * height) & (tall <= SMALL_PRINT * height) & (wide >= 3 * tall)]
    stacked = np.zeros(light.shape[1], int)
    for left, _, width, _, _ in lines:
        stacked[left : left + width] += 1
    return int(stacked.max())

"""The histogram says how much is drawn in the content area, and on what colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from fluency.vision.decoding import Pixels

# Ink is further from the background than JPEG noise goes, and nearer than the palest text in `screens/train`.
INK_CONTRAST = 12
# One small character covers more than this.
FLAT_INK = 0.0002
# ffmpeg's `blackframe` takes 32. This also covers dark themes' #191919 to #2c2c2c.
BLACK_LEVEL = 48
# These take in light grey and pale tints.
WHITE_LEVEL, WHITE_TINT = 200, 24


@dataclass(frozen=True)
class Histogram:
    background: tuple[int, int, int]
    """This is each channel's commonest level."""
    ink: float
    """This share of the pixels stands out from the background."""
    entropy: float
    """It is that of the grey levels, in bits."""

    @property
    def brightness(self) -> int:
        return max(self.background)

    @property
    def flat(self) -> bool:
        return self.ink < FLAT_INK

    @property
    def colour(self) -> str:
        if self.brightness <= BLACK_LEVEL:
            return "black"
        darkest = min(self.background)
        return "white" if darkest >= WHITE_LEVEL and self.brightness - darkest <= WHITE_TINT else "colour"


def measure(content: Pixels) -> Histogram:
    red, green, blue = (int(cv2.calcHist([content], [channel], None, [256], [0, 256]).argmax()) for channel in range(3))
    background = np.array([red, green, blue])
    near = cv2.inRange(content, background - INK_CONTRAST, background + INK_CONTRAST)
    shares = np.bincount(cv2.cvtColor(content, cv2.COLOR_RGB2GRAY).ravel()) / near.size
    shares = shares[shares > 0]
    return Histogram((red, green, blue), 1 - cv2.countNonZero(near) / near.size, abs(float(shares @ np.log2(shares))))

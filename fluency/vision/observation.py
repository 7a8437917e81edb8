"""All that can be known of one shot, each part worked out once and only when a check asks for it."""

import hashlib
from copy import copy
from typing import Self

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.values.evidence import Evidence
from fluency.values.frames import UnfitError
from fluency.values.options import Options
from fluency.values.run import Shot, Turn
from fluency.values.verdict import TextLine
from fluency.vision.classifier import CAREFUL, Classification, Classifier, fitted, shipped_classifier
from fluency.vision.content import content_area
from fluency.vision.decoding import Picture, Pixels, Placement, Screen
from fluency.vision.finding import find_screen
from fluency.vision.histogram import Histogram, measure
from fluency.vision.lazy import Lazy, once
from fluency.vision.lines import CORNERS, READING_SIDE, SKIM, STUDY, Line, find_lines, read_page
from fluency.vision.region import blocker_box, square_around

NO_SCREENSHOT = Cause(
    "missing-file",
    "not-evaluated",
    name=Text("No screenshot", "没有截图"),
    reason=Text("No screenshot was recorded for this page.", "该页面没有记录截图。"),
    advice=Text(
        "Capture the handoff page, and list its file in the turn's shots.",
        "请截取 handoff 页面，并把文件写入该轮的 shots。",
    ),
)


class Observation(Lazy):
    """Any part that needs the picture raises `UnfitError` if that cannot be read."""

    def __init__(self, shot: Shot, turn: Turn, options: Options, classifier: Classifier | None = None) -> None:
        super().__init__()
        self.shot, self.turn, self.options = shot, turn, options
        self.evidence = Evidence.parse(shot.evidence)
        self.classifier = classifier or shipped_classifier()

    def again(self, shot: Shot, turn: Turn, options: Options | None = None) -> Self:
        """Return the observation of another shot of the same frame, which shares all that is known of the picture."""
        other = copy(self)
        other.shot, other.turn, other.options = shot, turn, options or self.options
        other.evidence = Evidence.parse(shot.evidence)
        return other

    @once
    def source(self) -> bytes | Pixels:
        if self.shot.frame is None:
            raise UnfitError(NO_SCREENSHOT())
        return self.shot.frame.read()

    @once
    def sha256(self) -> str | None:
        """Of the picture's file. Bare pixels have none."""
        return hashlib.sha256(self.source).hexdigest() if isinstance(self.source, bytes) else None

    @once
    def picture(self) -> Picture:
        return Picture(self.source)

    @once
    def whole(self) -> Screen:
        """The whole picture, small, with whatever surrounds the screen."""
        return self.picture.screen(CAREFUL)

    @once
    def place(self) -> Placement:
        return find_screen(self.picture, self.whole, self.classifier)

    def pixels(self, short_side: int) -> Screen:
        """The screen, at least `short_side` across if the picture has that many pixels."""
        return self.picture.screen(short_side, self.place)

    @once
    def screen(self) -> Screen:
        """Small, for the first look."""
        return self.whole if self.place == self.whole.place else self.pixels(CAREFUL)

    @once
    def histogram(self) -> Histogram:
        """Of the content area, between the bars."""
        return measure(content_area(fitted(self.screen, CAREFUL), self.screen.size))

    @once
    def glanced(self) -> Classification:
        return self.classifier(self.screen, twice=False)

    @once
    def studied(self) -> Classification:
        return self.classifier(self.screen, twice=True)

    @property
    def classification(self) -> Classification:
        return self.studied if self.options.depth == "thorough" else self.glanced

    def signs(self) -> dict[str, float]:
        """Return the close look's answer, for the box that the first look marked."""
        return self.classifier.signs(square_around(blocker_box(self.classification.blocker), self.pixels(READING_SIDE)))

    @once
    def lines(self) -> tuple[Line, ...]:
        """Where the lines of text lie, fine print aside. A line costs little until its `text` is asked for."""
        return find_lines(self.pixels(READING_SIDE), SKIM)

    @once
    def corner_lines(self) -> tuple[Line, ...]:
        """Fine print included."""
        screen = self.pixels(READING_SIDE)
        return tuple(line for corner in CORNERS for line in find_lines(screen, STUDY, corner))

    @once
    def recognised(self) -> tuple[TextLine, ...]:
        """These are all the lines that the reader finds in the picture, fine print included."""
        return read_page(self.pixels(READING_SIDE))

    @property
    def text(self) -> tuple[TextLine, ...]:
        """These are the page's words: the driver's if it has them, else the reader's unless the check is quick."""
        return self.evidence.text or (self.recognised if self.options.depth == "thorough" else ())

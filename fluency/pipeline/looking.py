"""A driver's quick look at a page, which tells it whether to go on waiting."""

from fluency.capture.waiting import Impression
from fluency.pipeline.batch import judge_frame
from fluency.values.frames import Frame
from fluency.values.options import Options


def look(picture: bytes) -> Impression:
    """A user waits through a blank page and through a loading box."""
    finding = judge_frame(Frame.of(picture), Options(depth="quick")).fluency
    if finding.likeliest_label in (None, "blank", "black") or finding.cause.code == "loading-mask":
        return "loading"
    return "fine" if finding.likeliest_label == "ok" else "wrong"

"""Single frames of a recording, put through the checks as any screenshot is."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import cv2

from fluency.recordings.moments import Moment, State
from fluency.recordings.samples import Sample
from fluency.recordings.video import Video
from fluency.values.causes import Ruling
from fluency.values.frames import Frame, UnfitError
from fluency.values.options import Depth, Options
from fluency.values.run import Shot, Turn
from fluency.values.verdict import Verdict
from fluency.vision.decoding import Pixels
from fluency.vision.observation import Observation

Judge = Callable[[Observation], Verdict]

LOADING_BOX, UNSURE_BLOCKER = "loading-mask", "overlay"
# Enough to reach back past the phone's own panel to the last page.
KEPT_FRAMES = 6


class Looker:
    """Keeps the few frames that a verdict is likely to come back to. Any other is decoded again."""

    def __init__(self, video: Video, options: Options, judge: Judge) -> None:
        self.video, self.options, self._judge = video, options, judge
        self._latest: deque[tuple[int, Observation]] = deque(maxlen=KEPT_FRAMES)
        self._longest_faults: dict[State, tuple[Moment, Observation]] = {}

    def observe(self, sample: Sample) -> Observation:
        return self._observation(cv2.cvtColor(sample.pixels, cv2.COLOR_BGR2RGB))

    def rule(self, seen: Observation, depth: Depth) -> tuple[Ruling, State]:
        """On the picture alone. The driver's evidence and the turn concern the whole recording."""
        ruling = self.verdict(seen, seen.shot, seen.turn, depth).ruling
        if ruling.cause.verdict == "not-evaluated":
            raise UnfitError(ruling)
        return ruling, _state(seen, ruling)

    def verdict(self, seen: Observation, shot: Shot, turn: Turn, depth: Depth) -> Verdict:
        again = seen.again(replace(shot, frame=seen.shot.frame), turn)
        again.options = replace(self.options, depth=depth)
        return self._judge(again)

    def keep(self, moment: Moment, seen: Observation) -> None:
        self._latest.append((moment.frame_ms, seen))
        longest = self._longest_faults.get(moment.state)
        if moment.state.is_fault and (not longest or moment.length_ms > longest[0].length_ms):
            self._longest_faults[moment.state] = moment, seen

    def recall(self, moment: Moment) -> Observation:
        kept = dict(self._latest) | {fault.frame_ms: seen for fault, seen in self._longest_faults.values()}
        if moment.frame_ms in kept:
            return kept[moment.frame_ms]
        [(_, pixels)] = self.video.pictures_at([moment.frame_ms])
        seen = self._observation(pixels)
        self._latest.append((moment.frame_ms, seen))
        return seen

    def _observation(self, pixels: Pixels) -> Observation:
        return Observation(Shot("", frame=Frame.of(pixels)), Turn(), self.options)


def _state(seen: Observation, ruling: Ruling) -> State:
    if ruling.label == "ok":
        return State.USABLE
    kind = ruling.cause.code
    if kind == UNSURE_BLOCKER and not ruling.person:
        chances = seen.classification.kinds["blocked"]
        kind = max(chances, key=chances.__getitem__)
    return State.WAITING if ruling.label in ("blank", "black") or kind == LOADING_BOX else State.BLOCKED

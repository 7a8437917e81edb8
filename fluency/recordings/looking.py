"""Puts single frames of a recording through the checks as any screenshot is."""

from collections import deque
from dataclasses import replace

import cv2

from fluency.checks import gather
from fluency.checks.appearance import appearance
from fluency.checks.flatness import flatness
from fluency.checks.person import person
from fluency.checks.splash import splash
from fluency.recordings.moments import Moment, State
from fluency.recordings.playing import Recording
from fluency.recordings.samples import Sample
from fluency.resolver import resolve
from fluency.values.causes import Finding
from fluency.values.frames import Frame, UnfitError
from fluency.values.options import Depth, Options
from fluency.values.run import Shot, Turn
from fluency.vision.decoding import Pixels
from fluency.vision.observation import Observation

# The other checks concern the turn, or its last page alone.
FRAME_CHECKS = (appearance, flatness, person, splash)

LOADING_BOX, UNSURE_BLOCKER = "loading-mask", "overlay"
# This is enough to reach back past the phone's own panel to the last page.
KEPT_FRAMES = 6


class Looker:
    """It keeps the few frames that a verdict is likely to come back to. Any other is decoded again."""

    def __init__(self, video: Recording, options: Options) -> None:
        self.video, self.options = video, options
        self._latest: deque[tuple[int, Observation]] = deque(maxlen=KEPT_FRAMES)
        self._longest_faults: dict[State, tuple[Moment, Observation]] = {}

    def observe(self, sample: Sample) -> Observation:
        return self._observation(cv2.cvtColor(sample.pixels, cv2.COLOR_BGR2RGB))

    def rule(self, seen: Observation, depth: Depth) -> tuple[Finding, State]:
        at_depth = seen.again(seen.shot, seen.turn, replace(self.options, depth=depth))
        finding = resolve(gather(at_depth, FRAME_CHECKS)).fluency
        if finding.effect == "not-evaluated":
            raise UnfitError(finding)
        kinds = at_depth.classification.kinds["blocked"]
        return finding, state_of(finding, max(kinds, key=kinds.__getitem__))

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


def state_of(finding: Finding, likeliest_blocker: str) -> State:
    """An undecided frame counts as the fault that is suspected, so that it never passes."""
    if finding.label == "ok":
        return State.USABLE
    unnamed = finding.effect == "undecided" or (finding.cause.code == UNSURE_BLOCKER and not finding.person)
    kind = likeliest_blocker if unnamed else finding.cause.code
    waits = (finding.label or finding.suspected) in ("blank", "black") or kind == LOADING_BOX
    return State.WAITING if waits else State.BLOCKED

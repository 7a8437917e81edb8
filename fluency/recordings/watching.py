"""One pass through a recording, judging a frame only where the picture changed."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from fluency.recordings.looking import Looker
from fluency.recordings.moments import Moment, State
from fluency.recordings.panel import PANEL, is_control_centre
from fluency.recordings.samples import Sample, changed, drawn, samples
from fluency.values.options import Depth
from fluency.vision.decoding import Pixels
from fluency.vision.observation import Observation

# These are shares of the page. A blinking caret changes less than the first, and a toast's icon and words more than
# the second. A ticked option changes less than the third, and the smallest loading box, 100 points square, more.
ANY_CHANGE, CHANGE_IN_A_FAULT, CHANGE = 0.0005, 0.003, 0.02
# Another page, or one that is covered, changes more than this.
NEW_PAGE = 0.5
# On a nearly empty page, a change matters if it is this share of all that is drawn.
CHANGE_OF_DRAWN = 0.3
# A picture that stays this long is no step of an animation.
SETTLED_MS = 200
# A picture that keeps moving is judged this often, and one that changes only a little, this often.
MOVING_MS, CREEPING_MS = 500, 3000


@dataclass
class Still:
    """A row of frames that look alike."""

    start_ms: int
    first: Pixels
    """This is the first frame's thumbnail."""
    latest: Sample
    judged: "Judged | None" = None
    studied: bool = False

    @property
    def length_ms(self) -> int:
        return self.latest.end_ms - self.start_ms


@dataclass(frozen=True)
class Judged:
    moment: Moment
    seen: Observation
    thumbnail: Pixels


def watch(looker: Looker) -> list[Moment]:
    watcher = _Watcher(looker)
    for sample in samples(looker.video):
        watcher.see(sample)
    return watcher.finish()


class _Watcher:
    def __init__(self, looker: Looker) -> None:
        self._looker = looker
        self._closer = looker.options.depth
        self._moments: list[Moment] = []
        self._still: Still | None = None
        self._settled: Pixels | None = None
        """This is the thumbnail of the last picture that stood still."""
        self._unjudged: list[Still] = []
        """These brief stills lie between the last moment and the present still."""

    def see(self, sample: Sample) -> None:
        if self._still is None or _differs(self._still, sample):
            self._close()
            self._still = Still(sample.start_ms, sample.thumbnail, sample)
        still, blocker_ms = self._still, self._looker.options.longest_blocker_ms
        still.latest = sample
        unjudged_ms = sample.end_ms - (self._moments[-1].end_ms if self._moments else 0)
        if still.length_ms >= blocker_ms and not still.studied:
            # It has stayed long enough to fail the recording, so it gets the look that a screenshot gets.
            still.studied = True
            self._judge(still, self._closer)
        elif not still.judged and still.length_ms >= SETTLED_MS:
            # So does a whole new page, however brief, so that the timeline shows it for what it is.
            is_new = self._settled is None or changed(self._settled, sample.thumbnail) >= NEW_PAGE
            self._judge(still, self._closer if is_new else "quick")
        elif not still.judged and (unjudged_ms >= min(MOVING_MS, blocker_ms) or not self._moments):
            self._judge(still, "quick")

    def finish(self) -> list[Moment]:
        if self._still:
            self._judge(self._still, self._closer)
            self._close()
        return self._moments

    def _judge(self, still: Still, depth: Depth) -> Judged:
        sample, earlier = still.latest, still.judged
        if earlier and changed(earlier.thumbnail, sample.thumbnail) < ANY_CHANGE:
            seen, frame_ms = earlier.seen, earlier.moment.frame_ms
        else:
            seen, frame_ms = self._looker.observe(sample), sample.start_ms
        finding, state = self._looker.rule(seen, depth)
        if not self._looker.video.is_one_frame and is_control_centre(seen.screen.pixels):
            finding, state = PANEL(), State.PANEL
        moment = Moment(still.start_ms, sample.end_ms, frame_ms, finding, state, settled=False)
        still.judged = Judged(moment, seen, sample.thumbnail)
        return still.judged

    def _close(self) -> None:
        if not (still := self._still):
            return
        if not still.judged:
            self._unjudged.append(still)
            return
        moment = replace(still.judged.moment, end_ms=still.latest.end_ms, settled=still.length_ms >= SETTLED_MS)
        if self._moments:
            follows_motion = bool(self._unjudged) or not self._moments[-1].settled
            moment = replace(moment, in_motion=follows_motion and not moment.settled)
            moment = replace(moment, start_ms=self._boundary(self._moments[-1].state, moment))
            self._moments[-1] = replace(self._moments[-1], end_ms=moment.start_ms)
        self._moments.append(moment)
        if moment.settled:
            self._settled = still.latest.thumbnail
        self._looker.keep(moment, still.judged.seen)
        self._unjudged.clear()

    def _boundary(self, before: State, moment: Moment) -> int:
        """Find when the moment began, by halving the brief stills that lead up to it."""
        graver = max(before, moment.state)
        if before == moment.state or not graver.is_fault:
            return moment.start_ms

        def has_begun(still: Still) -> bool:
            # Only frames that show the graver state count towards its time.
            return (self._judge(still, "quick").moment.state == graver) == (moment.state == graver)

        starts = [*(still.start_ms for still in self._unjudged), moment.start_ms]
        return starts[bisect_left(self._unjudged, True, key=has_begun)]


def _differs(still: Still, sample: Sample) -> bool:
    change = changed(still.first, sample.thumbnail)
    if change < ANY_CHANGE:
        return False
    if (
        still.judged
        and still.length_ms >= CREEPING_MS
        and changed(still.judged.thumbnail, sample.thumbnail) >= ANY_CHANGE
    ):
        return True
    # A loading box may turn into a toast of the same size.
    in_fault = still.judged and still.judged.moment.state.is_fault
    return change >= min(CHANGE_IN_A_FAULT if in_fault else CHANGE, CHANGE_OF_DRAWN * drawn(still.first))

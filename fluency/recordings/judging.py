"""A recording is watched, and its timeline's findings go to the resolver with those on its last page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fluency.checks import gather, judge, measurements, with_facts
from fluency.messages import Text
from fluency.recordings.animation import is_animation
from fluency.recordings.looking import Looker
from fluency.recordings.moments import Moment, State
from fluency.recordings.opening import open_recording
from fluency.recordings.panel import PANEL, names_the_panel
from fluency.recordings.timeline import Timeline, timeline_of
from fluency.recordings.watching import watch
from fluency.resolver import resolve
from fluency.sources.frames import unfit_frame
from fluency.sources.pictures import is_recording
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError
from fluency.values.run import Shot, Turn
from fluency.values.verdict import Playback, Verdict
from fluency.vision.observation import Observation

ONLY_PANEL = Cause(
    "only-panel",
    "not-evaluated",
    name=Text("No page recorded", "没有录到页面"),
    reason=Text("The recording shows only the phone's own panel.", "录屏中只有手机自带的面板。"),
    advice=Text(
        "Close the panel and tap the card before you stop the recording.", "请先收起面板并点击卡片，再停止录屏。"
    ),
)

# The page may show for this long outside the panel, as when a recorder takes a moment to stop.
BEYOND_PANEL_MS = 1500
# Nobody keeps the panel open for longer, so a good page that stays this long need not be read.
LONGEST_PANEL_MS = 5000


def plays(seen: Observation) -> bool:
    """Tell whether the shot is a video or an animated picture."""
    frame = seen.shot.frame
    if frame and frame.path and is_recording(frame.name):
        return True
    try:
        return isinstance(seen.source, bytes) and is_animation(seen.source)
    except UnfitError:
        return False


def judge_recording(seen: Observation, shots: Sequence[tuple[Shot, Turn]]) -> list[Verdict]:
    """Return one verdict for each of the shots, which all name the recording that `seen` does."""
    frame, options, sha256 = seen.shot.frame, seen.options, None
    assert frame is not None
    try:
        with open_recording(frame) as video:
            sha256, looker = video.sha256(), Looker(video, options)
            timeline, last_page = _play(looker)
            return [_verdict(looker, timeline, last_page, sha256, shot, turn) for shot, turn in shots]
    except UnfitError as unfit:
        # The checks still run: a crash is a fault even if it left no recording.
        frame = unfit_frame(frame.name, unfit.finding)
        verdicts = (judge(Observation(replace(shot, frame=frame), turn, options)) for shot, turn in shots)
        return [replace(verdict, sha256=sha256) for verdict in verdicts]


def _play(looker: Looker) -> tuple[Timeline, Moment]:
    moments, options = watch(looker), looker.options
    if options.depth == "thorough" and not looker.video.is_one_frame:
        _mark_panel(looker, moments, range(len(moments)), reads_good_pages=False)
        _mark_panel(looker, moments, reversed(range(len(moments))), reads_good_pages=True)
    # A closer look at the last page may change what the recording ends on, and then that needs the same look.
    studied: set[int] = set()
    while True:
        timeline = timeline_of(moments, options)
        if not (last := timeline.last_page):
            raise UnfitError(ONLY_PANEL())
        if last.frame_ms in studied:
            return timeline, last
        studied.add(last.frame_ms)
        finding, state = looker.rule(looker.recall(last), options.depth)
        for index, moment in enumerate(moments):
            if moment.frame_ms == last.frame_ms:
                moments[index] = replace(moment, finding=finding, state=state)


def _mark_panel(looker: Looker, moments: list[Moment], inwards: Iterable[int], *, reads_good_pages: bool) -> None:
    """Read the moments at one end of the recording, as far as they may be the panel."""
    page_ms = 0
    for index in inwards:
        moment = moments[index]
        is_last = index == len(moments) - 1
        may_hide_page = reads_good_pages and moment.state == State.USABLE and moment.length_ms <= LONGEST_PANEL_MS
        worth_reading = (moment.settled or is_last) and (moment.state == State.BLOCKED or may_hide_page)
        if worth_reading and names_the_panel(looker.recall(moment).lines):
            moments[index] = replace(moment, finding=PANEL(), state=State.PANEL)
        elif moment.state != State.PANEL:
            page_ms += moment.length_ms
            reads_good_pages &= not worth_reading
        if page_ms > BEYOND_PANEL_MS:
            return


def _verdict(looker: Looker, timeline: Timeline, last_page: Moment, sha256: str, shot: Shot, turn: Turn) -> Verdict:
    seen = looker.recall(last_page)
    # Only an answer on this very file speaks for the whole of it. One on a like picture has counted for that frame.
    options = looker.options
    if not looker.video.is_one_frame:
        options = replace(options, sets=replace(options.sets, pictures=()))
    seen = seen.again(replace(shot, frame=seen.shot.frame), turn, options)
    # People's answers are keyed by the video's digest, which replaces the frame's on this copy alone.
    seen.sha256 = sha256
    # Of several faults, the one that the recording ends on comes first. An undecided one comes only after the rest.
    faults = sorted(timeline.faults(last_page, looker.options), key=lambda found: found[1].outcome != "fault")
    moment, timed = faults[0] if faults else (last_page, timeline.passing(last_page))
    verdict = with_facts(resolve(gather(seen) if looker.video.is_one_frame else [*gather(seen), timed]), seen)
    if moment != last_page:
        verdict = replace(verdict, measurements=measurements(looker.recall(moment)))
    playback = Playback(timeline.stretches, timeline.longest_wait_ms, moment.frame_ms, last_page.frame_ms)
    return replace(verdict, playback=playback)

"""A recording to its one verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from fluency.messages import Text
from fluency.recordings.looking import Judge, Looker
from fluency.recordings.moments import Moment, State
from fluency.recordings.panel import PANEL, names_the_panel
from fluency.recordings.timeline import LOOKED_AT_MS, Timeline, timeline_of
from fluency.recordings.video import open_video
from fluency.recordings.watching import watch
from fluency.sources.frames import unfit_frame
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError
from fluency.values.options import Depth, Options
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


def judge_recording(path: Path, shots: Sequence[tuple[Shot, Turn]], options: Options, judge: Judge) -> list[Verdict]:
    """One verdict for each of the shots that name this recording. `judge` puts one frame through the checks."""
    sha256 = None
    try:
        with open_video(path) as video:
            sha256, looker = video.sha256(), Looker(video, options, judge)
            timeline, last_page = _play(looker, expects=any(turn.expect for _, turn in shots))
            return [_verdict(looker, timeline, last_page, sha256, shot, turn) for shot, turn in shots]
    except UnfitError as unfit:
        # The checks still run: a crash is a fault even if it left no recording.
        frame = unfit_frame(path.name, unfit.ruling)
        verdicts = (judge(Observation(replace(shot, frame=frame), turn, options)) for shot, turn in shots)
        return [replace(verdict, sha256=sha256) for verdict in verdicts]


def _play(looker: Looker, *, expects: bool) -> tuple[Timeline, Moment]:
    watched, options = watch(looker), looker.options
    moments = watched.moments
    if options.depth != "quick" and not looker.video.is_one_frame:
        reads_last_page = expects or options.depth == "thorough"
        _mark_panel(looker, moments, range(len(moments)), reads_good_pages=False)
        hides_a_fault = _fault_before_the_last_page(moments)
        _mark_panel(looker, moments, reversed(range(len(moments))), reads_good_pages=reads_last_page or hides_a_fault)
    # A closer look at the last page may change what the recording ends on, and then that needs the same look.
    studied: set[int] = set()
    while True:
        timeline = timeline_of(moments, options, ends_sliding=watched.ends_sliding)
        if not (last := timeline.last_page):
            raise UnfitError(ONLY_PANEL())
        if last.frame_ms in studied:
            return timeline, last
        studied.add(last.frame_ms)
        ruling, state = looker.rule(looker.recall(last), options.depth)
        for index, moment in enumerate(moments):
            if moment.frame_ms == last.frame_ms:
                moments[index] = replace(moment, ruling=ruling, state=state, depth=options.depth)


def _mark_panel(looker: Looker, moments: list[Moment], inwards: Iterable[int], *, reads_good_pages: bool) -> None:
    """Reads the moments at one end of the recording, as far as they may be the panel."""
    page_ms = 0
    for index in inwards:
        moment = moments[index]
        is_last = index == len(moments) - 1
        may_hide_page = reads_good_pages and moment.state == State.USABLE and moment.length_ms <= LONGEST_PANEL_MS
        worth_reading = (moment.settled or is_last) and (moment.state == State.BLOCKED or may_hide_page)
        if worth_reading and names_the_panel(looker.recall(moment).lines):
            moments[index] = replace(moment, ruling=PANEL(), state=State.PANEL)
        elif moment.state != State.PANEL:
            page_ms += moment.length_ms
            reads_good_pages &= not worth_reading
        if page_ms > BEYOND_PANEL_MS:
            return


def _fault_before_the_last_page(moments: Sequence[Moment]) -> bool:
    """Whether the recording would end on a fault if its last seconds were the panel."""
    since = moments[-1].end_ms - LONGEST_PANEL_MS
    return sum(each.length_ms for each in moments if each.state.is_fault and each.end_ms > since) >= LOOKED_AT_MS


def _verdict(looker: Looker, timeline: Timeline, last_page: Moment, sha256: str, shot: Shot, turn: Turn) -> Verdict:
    def as_the_recording(moment: Moment, depth: Depth) -> Verdict:
        seen = looker.recall(moment)
        whole = seen.again(seen.shot, seen.turn)
        # People's answers are stored under the file's hash.
        whole.sha256 = sha256
        return looker.verdict(whole, shot, turn, depth)

    moment, timed = timeline.decide(last_page, looker.options)
    verdict = ending = as_the_recording(last_page, looker.options.depth)
    if moment != last_page:
        at_fault = as_the_recording(moment, moment.depth)
        verdict = replace(ending, steps=at_fault.steps, measurements=at_fault.measurements)
    # Otherwise the driver or a person had the last word.
    if verdict.ruling == moment.ruling and not looker.video.is_one_frame:
        verdict = verdict.after("recording", timed)
    return replace(verdict, playback=Playback(timeline.stretches, timeline.longest_wait_ms, moment.frame_ms))

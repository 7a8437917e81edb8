from itertools import accumulate

import pytest

from fluency.checks.flatness import WHITE
from fluency.checks.kinds import OK, OVERLAY, undecided
from fluency.recordings.looking import state_of
from fluency.recordings.moments import Moment
from fluency.recordings.timeline import timeline_of
from fluency.values.options import Options

FINDINGS = {
    "good": OK(),
    "covered": OVERLAY(),
    "perhaps covered": undecided(OVERLAY, 0.3),
    "white": WHITE(),
    "perhaps white": undecided(WHITE, 0.3),
}


def outcomes(*scenes):
    """Each scene has a finding's name and a length. The recording ends on a good page."""
    names, lengths = zip(*scenes, ("good", 2000), strict=True)
    moments = [
        Moment(end - length, end, end - length, FINDINGS[name], state_of(FINDINGS[name], "dialog"), settled=True)
        for name, length, end in zip(names, lengths, accumulate(lengths), strict=True)
    ]
    timeline = timeline_of(moments, Options())
    return [finding.outcome for _, finding in timeline.faults(timeline.last_page, Options())]


@pytest.mark.parametrize(
    ("scenes", "expected"),
    [
        ([("perhaps covered", 3000)], ["unjudged"]),
        ([("perhaps white", 7000)], ["unjudged"]),
        ([("perhaps covered", 500)], []),
        ([("covered", 800), ("perhaps covered", 400)], ["unjudged"]),
        ([("covered", 1200), ("perhaps covered", 3000)], ["fault"]),
        ([("white", 5000), ("perhaps white", 2000)], ["unjudged"]),
    ],
)
def test_undecided_frames_neither_pass_nor_fail_a_recording_whose_verdict_hangs_on_them(scenes, expected):
    assert outcomes(*scenes) == expected

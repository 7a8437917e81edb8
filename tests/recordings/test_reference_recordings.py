"""Real recordings, from the reference folder."""

import pytest

import fluency
from fluency.recordings.pictures import pictures_at


@pytest.fixture
def item_of(shared):
    return lambda name: fluency.check_image(shared / "recordings" / name)


def test_a_launch_with_sliding_transitions_passes(item_of):
    item = item_of("launch.mp4")
    assert (item.status, item.size, item.timeline[-1].end_ms) == ("passed", (1080, 2340), 7183)


def test_an_advert_is_timed_by_the_frames_own_clock(item_of):
    item = item_of("advert.mp4")
    assert (item.status, item.verdict) == ("failed", "blocked")
    advert = next(each for each in item.timeline if each.start_ms <= item.moment_ms < each.end_ms)
    assert (advert.start_ms, advert.end_ms) == pytest.approx((5150, 6450), abs=100)


def test_a_form_filled_in_between_two_control_centres_passes(item_of):
    item = item_of("mini-program.mp4")
    assert item.status == "passed"
    assert item.timeline[0].cause == item.timeline[-1].cause == "recorder-panel"


def test_one_frame_is_judged_as_its_picture_is(item_of, shared):
    [(_, pixels)] = pictures_at(shared / "recordings" / "one-frame.mp4", [0])
    item, still = item_of("one-frame.mp4"), fluency.check_image(pixels)
    assert (item.status, item.cause, item.confidence) == (still.status, still.cause, still.confidence)

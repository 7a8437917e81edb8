import hashlib
import json
import tracemalloc
from unittest import mock

import numpy as np
import pytest
from PIL import Image

import fluency
from fluency.pipeline.batch import judge_frame
from fluency.recordings.looking import Looker
from fluency.recordings.pictures import pictures_at
from fluency.sources.frames import frame_at
from fluency.values.answers import Answer, Sets
from fluency.values.options import Options
from tests.recordings.filming import (
    alert,
    control_centre,
    fade,
    film,
    launch_screen,
    notice_page,
    padded,
    screen,
    scroll,
    shade,
    slide,
    steady,
    turned,
)


@pytest.fixture
def play(tmp_path):
    def item(*scenes, quick=True, **options):
        return fluency.check_image(film(tmp_path / "take.mkv", *scenes), quick=quick, **options)

    return item


def spans(item):
    return [(each.start_ms, each.end_ms, each.verdict) for each in item.timeline]


def test_a_recording_is_one_item_with_its_timeline(tmp_path):
    file = film(tmp_path / "take.mkv", ("white", 2340), ("menu", 20_000), ("black", 470), ("orders", 900))
    [item] = fluency.check(tmp_path, quick=True).items
    assert (item.status, item.verdict, item.screenshot, item.size) == ("passed", "ok", "take.mkv", (376, 812))
    assert spans(item) == [(0, 2340, "blank"), (2340, 22340, "ok"), (22340, 22810, "black"), (22810, 23710, "ok")]
    assert (item.longest_wait_ms, item.moment_ms) == (2340, 22810)
    assert item.sha256 == hashlib.sha256(file.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    ("name", "codec", "rate"), [("a.mp4", "mp4v", 60), ("a.MOV", "mp4v", 24), ("a.webm", "VP80", 10)]
)
def test_times_are_right_to_a_tenth_of_a_second_at_any_rate(tmp_path, name, codec, rate):
    file = steady(tmp_path / name, ("white", 720), ("dialog", 1280), ("menu", 300), rate=rate, codec=codec)
    item = fluency.check_image(file, quick=True)
    assert [each.verdict for each in item.timeline] == ["blank", "blocked", "ok"]
    assert [each.end_ms for each in item.timeline] == pytest.approx([720, 2000, 2300], abs=100)


@pytest.mark.parametrize(("ms", "status"), [(900, "passed"), (1000, "failed")])
def test_a_blocker_fails_once_it_has_stayed_a_second(play, ms, status):
    assert play(("menu", 500), ("dialog", ms), ("menu", 500)).status == status


@pytest.mark.parametrize("wait", ["white", "black", "loading", "spinner", "skeleton"])
def test_a_wait_fails_only_past_six_seconds(play, wait):
    assert play((wait, 6000), ("menu", 500)).status == "passed"
    item = play((wait, 6100), ("menu", 500))
    assert (item.status, item.cause, item.longest_wait_ms) == ("failed", "long-wait", 6100)
    assert item.verdict == item.timeline[0].verdict


def test_waits_of_several_kinds_add_up_across_a_transition(play):
    item = play(("white", 3000), *slide("white", "skeleton"), ("skeleton", 2000), ("loading", 1500), ("menu", 500))
    assert (item.cause, item.longest_wait_ms) == ("long-wait", 6770)


def test_repeated_waits_add_up_unless_they_lie_far_apart(play):
    item = play(("white", 4000), ("menu", 400), ("white", 3000), ("menu", 500))
    assert (item.cause, item.longest_wait_ms) == ("long-wait", 4000)
    assert "waits for 7 s between 0 s and 7.4 s" in item.reason
    assert play(("white", 4000), ("menu", 60_000), ("white", 3000), ("menu", 500)).status == "passed"


def test_a_blocker_that_never_stands_still_is_timed_too(play):
    bouncing = [(np.roll(screen("coupon"), 9 * (step % 3), axis=0), 50) for step in range(26)]
    item = play(("menu", 500), *bouncing, *scroll("menu", 8), ("menu", 500))
    assert (item.status, spans(item)[1]) == ("failed", (500, 1800, "blocked"))


def test_both_times_are_settings(play, tmp_path):
    config = tmp_path / "fluency.toml"
    config.write_text("[recording]\nblocker_s = 3\nwait_s = 0.5\n")
    assert play(("dialog", 2000), ("menu", 500), config=config).status == "passed"
    assert play(("white", 800), ("menu", 500), config=config).cause == "long-wait"


@pytest.mark.parametrize(("last", "verdict"), [("dialog", "blocked"), ("white", "blank"), ("loading", "blocked")])
def test_a_recording_fails_on_a_last_frame_that_has_no_duration(play, last, verdict):
    assert play(("menu", 3000), (last, 0)).verdict == verdict
    for transition in (fade, slide):
        assert play(("menu", 3000), *transition("menu", last), (last, 0)).verdict == verdict


def test_a_failure_says_when_and_for_how_long_and_points_at_its_frame(play):
    scenes = ("menu", 2500), ("dialog", 1500), ("menu", 500)
    item, still = play(*scenes), fluency.check_image(screen("dialog"), quick=True)
    assert "stays for 1.5 s, from 2.5 s to 4 s" in item.reason
    assert "第 2.5 秒持续到第 4 秒，共 1.5 秒" in play(*scenes, lang="zh").reason
    assert (item.moment_ms, item.cause, item.advice) == (2500, still.cause, still.advice)
    assert item.region == pytest.approx(still.region, abs=25)


def test_transitions_scrolling_and_a_toast_are_no_faults(play):
    item = play(("menu", 300), *scroll("menu"), *slide("menu", "orders"), ("orders", 400), ("toast", 2000))
    assert (item.status, [each.verdict for each in item.timeline]) == ("passed", ["ok"])


@pytest.mark.parametrize("steps", [5, 9])
def test_a_recording_that_stops_halfway_through_a_slide_neither_passes_nor_fails(play, steps):
    item = play(("menu", 1000), *slide("menu", "orders")[:steps])
    assert (item.status, item.cause) == ("excluded", "undecided")


@pytest.mark.parametrize("status_bar", [True, False])
def test_a_launch_screen_is_a_wait(play, status_bar):
    assert play((launch_screen(status_bar), 2000), ("menu", 500)).status == "passed"
    item = play((launch_screen(status_bar), 7000), ("menu", 500))
    assert (item.cause, item.timeline[0].cause) == ("long-wait", "splash")


def test_an_empty_state_is_no_launch_screen(play):
    assert play(("empty-cart", 7000), ("menu", 500)).status == "passed"


@pytest.mark.parametrize("size", [(900, 1200), (376, 1100)])
def test_playwrights_grey_padding_is_taken_off(play, size):
    assert play((padded("white", size), 300), (padded("menu", size), 2000)).status == "passed"
    assert play((padded("menu", size), 300), (padded("white", size), 2000)).verdict == "blank"


def test_a_phone_that_turns_is_judged_between_its_black_bars(play):
    wide = np.hstack([screen("menu"), screen("orders")])[:348]
    assert play(("menu", 500), (turned(wide), 2000)).status == "passed"
    assert play(("menu", 500), (turned(np.full_like(wide, 255)), 2000)).verdict == "blank"


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_an_animation_is_a_recording_whose_moments_can_be_shown(tmp_path, suffix):
    file, frames = tmp_path / f"take.{suffix}", [Image.fromarray(screen(name)) for name in ("menu", "white")]
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=[1000, 3000])
    for picture in (file, file.read_bytes()):
        item = fluency.check_image(picture, quick=True)
        assert (item.verdict, spans(item)) == ("blank", [(0, 1000, "ok"), (1000, 4000, "blank")])
    assert dict(pictures_at(file, [item.moment_ms]))[1000][200:600].min() > 200
    cut = fluency.check_image(file.read_bytes()[: file.stat().st_size - 200], quick=True)
    assert cut.status == "excluded"


def test_one_frame_is_judged_as_a_screenshot(tmp_path):
    item = fluency.check_image(steady(tmp_path / "still.mp4", ("dialog", 0)), quick=True)
    still = fluency.check_image(screen("dialog"), quick=True)
    assert (item.status, item.cause, item.reason) == (still.status, still.cause, still.reason)


@pytest.mark.parametrize(("behind", "round_tiles"), [("menu", False), ("menu", True), ("dark", False)])
def test_the_control_centre_at_either_end_is_no_fault(play, behind, round_tiles):
    panel = control_centre(behind, round_tiles=round_tiles)
    item = play((panel, 2000), (behind, 2000), (panel, 2000))
    assert (item.status, item.moment_ms) == ("passed", 2000)
    assert [each.cause for each in item.timeline] == ["recorder-panel", None, "recorder-panel"]


def test_the_panel_hides_no_fault_that_the_recording_ends_on(play):
    assert play(("menu", 1000), ("white", 1500), (control_centre("white"), 1000)).verdict == "blank"
    switches = shade("white", "Internet", "Bluetooth", "Flashlight", "Screen record")
    assert play(("menu", 1000), ("white", 1500), (switches, 1500), quick=False).verdict == "blank"


def test_a_loading_box_that_the_panel_merely_covers_is_no_ending(play):
    assert play(("menu", 1000), ("loading", 300), (control_centre("menu"), 1000)).status == "passed"


def test_a_recording_of_nothing_but_the_panel_is_not_passed(play):
    item = play((control_centre("menu"), 500), (control_centre("orders"), 500))
    assert (item.status, item.cause) == ("excluded", "only-panel")


def test_the_stop_prompt_and_the_shade_are_known_by_their_words(play):
    prompt = alert("menu", "Screen Recording", "Stop screen recording?")
    switches = shade("menu", "Internet", "Bluetooth", "Flashlight", "Screen record")
    assert play((switches, 1500), ("menu", 2000), (prompt, 1500), ("menu", 100), quick=False).status == "passed"


def test_a_real_dialog_at_either_end_is_not_taken_for_the_panel(play):
    notice = alert("menu", "Notice", "Screen recording is forbidden")
    assert play((notice, 1500), ("menu", 2000), quick=False).verdict == "blocked"
    assert play((notice, 500), ("menu", 2000), (notice, 500), quick=False).verdict == "blocked"


def looks(file):
    """Count the frames that the classifier is shown."""
    with mock.patch.object(Looker, "observe", autospec=True, side_effect=Looker.observe) as observe:
        fluency.check_image(file, quick=True)
    return observe.call_count


def test_a_picture_that_stays_is_not_judged_again(tmp_path):
    short, long = (film(tmp_path / f"{n}.mkv", *[("white", 100)] * 20, *[("menu", 100)] * n) for n in (20, 200))
    assert looks(short) == looks(long)


def test_memory_does_not_grow_with_length(tmp_path):
    def peak(rounds):
        file = film(tmp_path / "take.mkv", *[("menu", 300), ("white", 300)] * rounds)
        tracemalloc.start()
        fluency.check_image(file, quick=True)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(20) < peak(5) + 2 * screen("menu").nbytes


def turn_item(folder, **shot):
    turn = {"shots": [{"file": "take.mkv", **shot}]}
    (folder / "run.json").write_text(json.dumps({"schema_version": 1, "cases": [{"id": "menu", "turns": [turn]}]}))
    return fluency.check(folder, quick=True).items[0]


def test_a_turn_may_name_a_recording_and_the_drivers_evidence_holds(tmp_path):
    film(tmp_path / "take.mkv", ("white", 500), ("menu", 500))
    assert turn_item(tmp_path).status == "passed"
    crashed = turn_item(tmp_path, evidence={"fault": "crash"})
    assert (crashed.cause, crashed.overruled.by, crashed.longest_wait_ms) == ("crash", "driver", 500)
    assert turn_item(tmp_path, excluded="platform").status == "excluded"
    (tmp_path / "take.mkv").write_bytes(b"")
    assert turn_item(tmp_path, evidence={"fault": "crash"}).cause == "crash"


def test_baselines_and_waivers_work_on_a_recording(cli, tmp_path):
    (tmp_path / "takes").mkdir()
    take = tmp_path / "takes" / "menu.mkv"

    def check(*flags):
        done = cli("check", "takes", "--quick", "--min-score", 0, "--format", "json", *flags)
        return done.returncode, json.loads(done.stdout)["items"][0]

    film(take, ("white", 1000), ("menu", 500))
    check("--out", "before")
    film(take, ("white", 7000), ("menu", 500))
    code, item = check("--baseline", "before/report.json")
    assert (code, item["change"], item["longest_wait_ms"]) == (1, "new", 7000)
    assert item["timeline"][0] == {"start_ms": 0, "end_ms": 7000, "verdict": "blank", "cause": "white"}
    waiver = '[[gate.waivers]]\ncase = "menu"\ncause = "long-wait"\nreason = "Slow server"\nuntil = 2999-01-01\n'
    (tmp_path / "fluency.toml").write_text(waiver)
    code, item = check("--baseline", "before/report.json")
    assert (code, item["status"], item["waived"]) == (0, "failed", "Slow server")


def test_only_the_last_page_is_read_for_a_wrong_page(tmp_path):
    def wrong_pages(*scenes):
        return [item.cause for item in fluency.check(film(tmp_path / "take.mkv", *scenes)).wrong_pages]

    error = notice_page("502 Bad Gateway")
    assert wrong_pages((error, 500), ("menu", 500)) == []
    assert len(wrong_pages(("menu", 500), (error, 0))) == 1
    assert len(wrong_pages(("menu", 500), (error, 1500), (control_centre("white"), 500))) == 1
    with pytest.raises(AssertionError, match="wrong page"):
        fluency.assert_fluent(tmp_path / "take.mkv")


def test_a_persons_answer_on_the_file_decides_the_recording(tmp_path):
    file = film(tmp_path / "take.mkv", ("dialog", 1500), ("menu", 500), ("white", 7000), ("menu", 500))

    sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
    answer = Answer(indicator="fluency", label="ok", reviewer="first", sha256=sha256, by_evidence=False)
    sets = Sets(answers=(answer,), on_picture={sha256: (answer,)})
    verdict = judge_frame(frame_at(tmp_path, file.name), Options(depth="quick", sets=sets))
    assert (verdict.label, verdict.fluency.person, verdict.playback.longest_wait_ms) == ("ok", "first", 7000)


def test_an_answer_on_a_screenshot_of_the_last_page_excuses_no_wait_before_it(play, tmp_path):
    (tmp_path / "sets/ok").mkdir(parents=True)
    Image.fromarray(screen("dialog")).save(tmp_path / "sets/ok/shop.png")
    assert play(("white", 500), ("dialog", 2000), sets=tmp_path / "sets").status == "passed"
    assert play(("white", 7000), ("dialog", 2000), sets=tmp_path / "sets").cause == "long-wait"

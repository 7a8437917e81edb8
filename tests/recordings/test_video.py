import io
import json
import os
import struct
import sys
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fluency
from fluency.recordings import damage
from fluency.recordings.container import refuse_unless_whole
from fluency.recordings.pictures import pictures_at, previews_at
from fluency.values.frames import UnfitError
from tests.recordings.filming import film, screen, steady

SCENES = ("white", 300), ("dialog", 300), ("menu", 300)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The bytes of a good recording of each kind."""
    folder = tmp_path_factory.mktemp("whole")
    files = steady(folder / "a.mp4", *SCENES), film(folder / "a.mkv", *SCENES), film(folder / "b", *SCENES, live=True)
    return dict(zip(("mp4", "mkv", "live"), (file.read_bytes() for file in files), strict=True))


@pytest.fixture
def cause_of(tmp_path):
    def cause(data):
        (tmp_path / "take.mp4").write_bytes(data)
        item = fluency.check_image(tmp_path / "take.mp4", quick=True)
        assert (item.status == "excluded") == (item.timeline is None)
        return item.cause

    return cause


def looks_like(pixels, name):
    return pixels.shape == screen(name).shape and np.abs(pixels.astype(int) - screen(name)).mean() < 4


def test_the_picture_at_a_time_is_the_one_then_on_the_screen(tmp_path):
    file = film(tmp_path / "take.mkv", ("white", 5000), ("dialog", 10), ("menu", 300))
    wanted = {0: "white", 4999: "white", 5000: "dialog", 5010: "menu", 99_000: "menu"}
    found = dict(pictures_at(file, reversed(wanted)))
    assert all(looks_like(found[time], name) for time, name in wanted.items())
    assert previews_at(file, wanted, 100).keys() == wanted.keys()
    assert previews_at(tmp_path / "gone.mkv", wanted, 100) == {}


@pytest.mark.parametrize(("quarters", "matrix"), [(1, (0, 1, -1, 0)), (2, (-1, 0, 0, -1)), (3, (0, -1, 1, 0))])
def test_rotation_is_heeded(tmp_path, quarters, matrix):
    file = steady(tmp_path / "take.mp4", (np.rot90(screen("menu"), quarters).copy(), 100))
    data = bytearray(file.read_bytes())
    a, b, c, d = (value << 16 for value in matrix)
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, a, b, 0, c, d)
    file.write_bytes(data)
    assert looks_like(dict(pictures_at(file, [0]))[0], "menu")
    assert fluency.check_image(file, quick=True).size == (376, 812)


def test_what_an_edit_list_trims_away_is_neither_judged_nor_missed(tmp_path):
    file = steady(tmp_path / "take.mp4", ("dialog", 2000), ("white", 1000), ("menu", 1000), ("dialog", 2000))
    data = bytearray(file.read_bytes())
    [ticks_a_second] = struct.unpack_from(">I", data, data.rindex(b"mdhd") + 16)
    struct.pack_into(">II", data, data.rindex(b"elst") + 12, 1500, round(2.5 * ticks_a_second))
    file.write_bytes(data)
    item = fluency.check_image(file, quick=True)
    assert (item.status, item.longest_wait_ms) == ("passed", 500)


def test_a_long_still_screen_with_sound_is_not_taken_for_damage(tmp_path, cli):
    """It runs in a new process, since OpenCV reads its settings only once."""
    film(tmp_path / "take.mkv", ("white", 500), ("menu", 100_000), ("orders", 100), sound_ms=20)
    [item] = json.loads(cli("check", "take.mkv", "--quick", "--format", "json").stdout)["items"]
    assert (item["status"], item["moment_ms"]) == ("passed", 100_500)


@pytest.mark.parametrize("start_ms", [9000, 7_200_000])
def test_times_count_from_the_first_frame(tmp_path, start_ms):
    item = fluency.check_image(film(tmp_path / "take.mkv", *SCENES, start_ms=start_ms), quick=True)
    assert (item.status, [each.end_ms for each in item.timeline]) == ("passed", [300, 600, 900])


def test_whole_files_of_each_kind_are_judged(whole, cause_of):
    assert [cause_of(data) for data in (*whole.values(), whole["mp4"] + b"a phone's own notes")] == [None] * 4


@pytest.mark.parametrize("kind", ["mp4", "mkv", "live"])
@pytest.mark.parametrize("kept", [0.001, 0.5, 0.999])
def test_a_recording_that_was_cut_short_is_excluded(whole, cause_of, kind, kept):
    assert cause_of(whole[kind][: round(kept * len(whole[kind]))]) == "truncated"


def test_a_cut_file_is_excluded_even_if_its_index_came_first(whole, cause_of):
    data = whole["mp4"]
    pictures, index = data.index(b"mdat") - 4, data.rindex(b"moov") - 4
    assert cause_of(data[:pictures] + data[index:] + data[pictures : index - 100]) == "truncated"


def test_a_hole_in_the_middle_is_not_passed(tmp_path, cause_of):
    data = bytearray(film(tmp_path / "a.mkv", ("menu", 500), ("dialog", 2000), ("menu", 500)).read_bytes())
    second = data.index(b"\xff\xd8\xff", data.index(b"\xff\xd8\xff") + 1)
    data[second : second + 1000] = bytes(1000)
    assert cause_of(data) == "damaged"


@given(cut=st.integers(min_value=0), kind=st.sampled_from(["mp4", "mkv"]))
def test_no_part_of_a_file_passes_for_the_whole(whole, cut, kind):
    with pytest.raises(UnfitError):
        refuse_unless_whole(io.BytesIO(whole[kind][: cut % len(whole[kind])]))


@given(head=st.sampled_from([b"\x1a\x45\xdf\xa3", b"\0\0\0\x08ftyp", b"\0\0\0\x01mdat"]), rest=st.binary(max_size=60))
def test_any_bytes_are_taken_or_refused_with_a_cause(head, rest):
    try:
        refuse_unless_whole(io.BytesIO(head + rest))
    except UnfitError as unfit:
        assert unfit.finding.cause is damage.CUT_SHORT


@pytest.mark.parametrize(
    "text",
    ["ffconcat version 1.0\nfile good.mp4\n", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\ngood.mp4\n", "oops"],
)
def test_a_playlist_never_opens_the_file_that_it_names(whole, cause_of, tmp_path, text):
    (tmp_path / "good.mp4").write_bytes(whole["mp4"])
    assert cause_of(text.encode()) == "not-a-recording"


def test_files_with_no_picture_name_their_cause(whole, cause_of):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
    assert cause_of(sound.getvalue()) == "not-a-recording"
    assert cause_of(whole["mp4"].replace(b"vide", b"soun").replace(b"mp4v", b"sowt")) == "no-video"
    assert cause_of(whole["mkv"].replace(b"V_MJPEG", b"V_NOVEL")) == "no-video"
    assert cause_of(b"") == "empty-file"
    assert cause_of(b"version https://git-lfs.github.com/spec/v1\n") == "lfs-pointer"


def test_a_recording_past_a_limit_is_excluded(tmp_path, cause_of):
    def cause(*scenes):
        return cause_of(film(tmp_path / "a.mkv", *scenes).read_bytes())

    assert cause(("menu", 31 * 60_000), ("orders", 100)) == "too-long"
    assert cause(*[(np.zeros((3300, 3300, 3), np.uint8), 100)] * 2) == "too-many-pixels"
    assert cause(*[(screen("menu")[:64, :64], 100)] * 2) == "too-small"
    with (tmp_path / "big.mp4").open("wb") as sparse:
        sparse.truncate(damage.MAX_MEGABYTES * 2**20 + 1)
    assert fluency.check_image(tmp_path / "big.mp4").cause == "too-many-bytes"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_read_and_ffmpeg_prints_nothing(cli, whole, tmp_path):
    for name in ("录屏 %03d.mp4", "concat:a|b.mp4", "-i.mp4", os.fsdecode("录屏".encode("gbk") + b".mp4")):
        (tmp_path / name).write_bytes(whole["mp4"])
    (tmp_path / "unknown.mkv").write_bytes(whole["mkv"].replace(b"V_MJPEG", b"V_NOVEL"))
    done = cli("check", ".", "--quick", "--format", "json")
    assert sorted(item["status"] for item in json.loads(done.stdout)["items"]) == ["excluded"] + ["passed"] * 4
    assert [line for line in done.stderr.splitlines() if "--quick" not in line] == []

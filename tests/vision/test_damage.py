import os
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from fluency.sources.frames import MAX_MEGABYTES
from tests.judging import judge_bytes, judge_files


@pytest.fixture(scope="module")
def png(page, saved):
    return saved(page("ok/one-line"))


@pytest.mark.parametrize(
    ("damage", "cause", "remedy"),
    [
        (lambda png: b"", "empty-file", "again"),
        (lambda png: png[: len(png) // 2], "truncated", "again"),
        (lambda png: png.replace(b"\n", b"\r\n"), "line-ends", "adb exec-out"),
        (lambda png: png.replace(b"\n", b"\r\r\n"), "line-ends", "adb exec-out"),
        (lambda png: png.replace(b"\r\n", b"\n"), "line-ends", "adb exec-out"),
        (lambda png: b"[Warning] Multiple displays were found\n" + png, "text-before-image", "display id"),
        (lambda png: png.decode("cp437").encode("utf-16"), "re-encoded", "adb pull"),
        (lambda png: png.decode("gbk", "replace").encode("utf-16"), "re-encoded", "adb pull"),
        (lambda png: png.decode("utf-8", "replace").encode(), "re-encoded", "adb pull"),
        (lambda png: png.decode("cp437").encode(), "re-encoded", "adb pull"),
        (lambda png: b"<html>502 Bad Gateway</html>", "not-an-image", "as text"),
        (lambda png: b"error: no devices/emulators found".decode().encode("utf-16"), "not-an-image", "as text"),
        (lambda png: b"version https://git-lfs.github.com/spec/v1\n", "lfs-pointer", "git lfs pull"),
        (lambda png: png[:900] + bytes(20) + png[920:], "damaged", "again"),
    ],
)
def test_a_damaged_file_gets_its_cause_and_remedy(png, damage, cause, remedy):
    result = judge_bytes(damage(png))
    assert result.cause == cause
    assert remedy in result.fluency.advice.text("en")
    assert result.fluency.reason.text("zh") != result.fluency.reason.text("en")


@given(st.data())
def test_a_png_cut_anywhere_is_truncated(png, data):
    assert judge_bytes(png[: data.draw(st.integers(1, len(png) - 1))]).cause == "truncated"


@given(st.data())
def test_a_png_with_any_byte_changed_is_refused_or_judged_as_before(png, data):
    at = data.draw(st.integers(0, 60) | st.integers(0, len(png) - 1))
    result = judge_bytes(png[:at] + bytes([png[at] ^ data.draw(st.integers(1, 255))]) + png[at + 1 :])
    assert not result.evaluated or result.measurements == judge_bytes(png).measurements


@pytest.mark.parametrize("format", ["JPEG", "WEBP", "BMP", "GIF", "TIFF"])
@pytest.mark.parametrize("kept", [0.001, 0.5, 0.95])
def test_half_a_picture_is_never_judged(page, saved, format, kept):
    data = saved(page("ok/menu"), format)
    assert judge_bytes(data[: max(16, int(len(data) * kept))]).cause in ("truncated", "damaged")


@pytest.mark.filterwarnings("ignore:Image size")
def test_too_many_pixels_are_refused_from_the_header_alone(png, page, saved):
    header = b"IHDR" + (9000).to_bytes(4) * 2 + png[24:29]
    assert judge_bytes(png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]).cause == "too-many-pixels"
    bmp = saved(page("ok/menu"), "BMP")
    for side in (8000, 11000, 60000):
        assert judge_bytes(bmp[:18] + side.to_bytes(4, "little") * 2 + bmp[26:]).cause == "too-many-pixels"


def test_the_command_refuses_a_huge_picture_without_a_librarys_warning(cli, page, saved, tmp_path):
    bmp = saved(page("ok/menu"), "BMP")
    (tmp_path / "huge.bmp").write_bytes(bmp[:18] + (11000).to_bytes(4, "little") * 2 + bmp[26:])
    done = cli("check", "huge.bmp")
    assert (done.returncode, done.stderr) == (3, "")


@pytest.mark.parametrize("size", [(1, 1), (64, 64), (200, 200), (100, 900), (1080, 200)])
def test_a_picture_too_small_to_be_a_screen_is_not_judged(saved, size):
    assert judge_bytes(saved(Image.new("RGB", size, "white"))).cause == "too-small"


def test_files_that_cannot_be_read_are_results_and_the_rest_go_on(tmp_path, screens):
    with (tmp_path / "huge.png").open("wb") as huge:
        huge.truncate(MAX_MEGABYTES * 2**20 + 1)
    results = judge_files([tmp_path / "huge.png", tmp_path / "gone.png", tmp_path, screens / "blank" / "white.png"])
    assert [result.cause for result in results] == ["too-many-bytes", "missing-file", "not-an-image", "white"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    assert judge_files([tmp_path / "pipe.png"])[0].cause == "not-an-image"

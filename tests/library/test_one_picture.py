import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import fluency
from tests.drawing import menu


@pytest.fixture
def dialog(screens):
    return screens / "blocked" / "dialog.png"


def failure(picture, **options):
    with pytest.raises(AssertionError) as raised:
        fluency.assert_fluent(picture, **options)
    return str(raised.value)


def test_a_file_gives_the_item_that_check_gives(dialog):
    assert fluency.check_image(dialog) == fluency.check_image(str(dialog)) == fluency.check(dialog).items[0]


def test_bytes_images_and_arrays_give_the_same_answer(dialog):
    image = Image.open(dialog)
    from_opencv = np.asarray(image.convert("RGB"))[..., ::-1].copy()[..., ::-1]
    pictures = (dialog, dialog.read_bytes(), bytearray(dialog.read_bytes()), image, from_opencv)
    answers = {(item.status, item.verdict, item.region, item.size) for item in map(fluency.check_image, pictures)}
    assert [answer[:2] for answer in answers] == [("failed", "blocked")]


@pytest.mark.parametrize("mode", Image.MODES)
def test_an_image_of_any_mode_is_judged(screens, mode):
    page = Image.open(screens / "ok" / "menu.png").convert("RGB").reduce(2)
    if mode.startswith("I;16"):
        deep = np.asarray(page.convert("L")).astype(">u2" if mode == "I;16B" else "<u2")
        image = Image.frombytes(mode, page.size, (deep * 257).astype(deep.dtype).tobytes())
    else:
        image = page.convert({"La": "LA", "RGBa": "RGBA"}.get(mode, "RGB")).convert(mode)
    item = fluency.check_image(image, quick=True)
    assert (item.verdict, item.size) == ("ok", page.size)


def test_an_image_is_turned_as_its_exif_says(dialog):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.open(dialog).convert("RGB").rotate(90, expand=True).save(file, "JPEG", exif=exif)
    assert fluency.check_image(Image.open(file), quick=True).size == Image.open(dialog).size


def test_what_cannot_be_read_is_excluded_and_fails_the_assertion(dialog, tmp_path):
    half = dialog.read_bytes()[:9000]
    unreadable = [
        (b"", "empty-file"),
        (b"error: device offline", "not-an-image"),
        (half, "truncated"),
        (Image.open(io.BytesIO(half)), "truncated"),
        (np.zeros((0, 0, 3), np.uint8), "too-small"),
        (Image.new("RGB", (0, 0)), "too-small"),
        (tmp_path / "gone.png", "missing-file"),
        (tmp_path, "not-an-image"),
    ]
    for picture, cause in unreadable:
        item = fluency.check_image(picture)
        assert (item.status, item.cause) == ("excluded", cause)
        assert failure(picture).startswith("The picture could not be judged")


def test_base64_in_place_of_a_path_gives_a_short_failure():
    assert len(failure("iVBORw0KGgo" * 10_000)) < 1000


@pytest.mark.parametrize("picture", [None, [[0]], np.zeros((800, 400, 3)), np.zeros((3, 800, 400), np.uint8)])
def test_what_is_no_picture_at_all_is_wrong_usage(picture):
    with pytest.raises(fluency.UsageError, match="RGB"):
        fluency.check_image(picture)


def test_a_good_page_passes_the_assertion(screens):
    assert fluency.assert_fluent((screens / "ok" / "menu.png").read_bytes()) is None


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_failure_gives_the_reason_the_advice_and_the_region(dialog, lang):
    item, message = fluency.check_image(dialog, lang=lang), failure(dialog, lang=lang)
    assert all(part in message for part in (item.reason, item.advice, "blocked", f"x={item.region[0]}", "dialog.png"))
    assert ("区域" in message) == ("遮挡" in message) == (lang == "zh")


@pytest.mark.parametrize("runner", [["pytest", "-p", "no:cacheprovider"], ["unittest"]])
def test_a_test_runner_shows_the_callers_line_and_the_advice(dialog, tmp_path, runner):
    (tmp_path / "test_page.py").write_text(
        "import unittest, fluency\n"
        "class Page(unittest.TestCase):\n"
        f"    def test_page(self): fluency.assert_fluent({str(dialog)!r}, quick=True)\n"
    )
    done = subprocess.run([sys.executable, "-m", *runner, "test_page.py"], cwd=tmp_path, capture_output=True, text=True)
    said = done.stdout + done.stderr
    assert "AssertionError: The page is not fluent" in said
    assert "Advice: " in said
    assert "one_picture.py" not in said


def test_importing_fluency_loads_no_library():
    program = "import sys, fluency; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "cv2", "PIL", "onnxruntime", "typer", "fluency.pipeline"} & set(loaded)


def test_every_public_name_loads_and_no_other():
    assert all(getattr(fluency, name) and name in dir(fluency) for name in fluency.__all__)
    assert not hasattr(fluency, "chek")


def test_a_result_is_true_only_for_a_pass(screens):
    assert fluency.check_image(screens / "ok/menu.png", quick=True)
    assert not fluency.check_image(screens / "blocked/dialog.png", quick=True)
    assert not fluency.check_image(b"")
    wrong = fluency.check_image(menu(("生椰拿铁", "¥NaN")).image)
    assert (bool(wrong), wrong.status, wrong.wrong_page.cause) == (False, "passed", "broken-data")

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fluency.checks import judge
from fluency.values.frames import Frame
from fluency.values.options import Options
from fluency.values.run import Shot, Turn
from fluency.vision.classifier import Classification
from fluency.vision.observation import Observation
from models.training.views import VIEWS
from tests.judging import judge_bytes, judge_files


@pytest.mark.parametrize("view", VIEWS[:2])
def test_every_sample_gets_its_folders_verdict(screens, view):
    files = sorted(screens.glob("*/*.png"))
    assert len(files) >= 20
    assert {file.stem: judge_bytes(view(file)).label for file in files} == {f.stem: f.parent.name for f in files}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("blocked/dialog", "dialog"),
        ("blocked/coupon", "promo"),
        ("blocked/loading", "loading-mask"),
        ("blocked/sheet", "sheet"),
        ("blank/white", "white"),
        ("blank/spinner", "spinner"),
        ("blank/skeleton", "skeleton"),
        ("black/black", "black"),
    ],
)
def test_a_fault_is_named_and_has_advice_of_its_own(screens, name, cause):
    verdict = judge_bytes((screens / f"{name}.png").read_bytes())
    assert verdict.cause == cause
    assert verdict.fluency.advice.text("en") != verdict.fluency.advice.text("zh")


@pytest.mark.parametrize(("name", "box"), [("dialog", (65, 560, 620, 374)), ("loading", (247, 622, 256, 250))])
def test_the_region_is_the_blockers_box_in_the_pictures_own_pixels(screens, name, box):
    region = judge_bytes((screens / "blocked" / f"{name}.png").read_bytes()).fluency.region
    assert np.abs(np.subtract(region, box)).max() < 60


@pytest.mark.parametrize(
    ("colour", "label", "cause"),
    [
        ("#fff", "blank", "white"),
        ("#ededed", "blank", "white"),
        ("#2266dd", "blank", "colour"),
        ("#808080", "blank", "colour"),
        ("#191919", "black", "black"),
        ("#000", "black", "all-zero"),
    ],
)
@pytest.mark.parametrize("size", [(375, 812), (812, 375), (768, 1024)])
def test_one_flat_colour_fails_for_certain(saved, colour, label, cause, size):
    verdict = judge_bytes(saved(Image.new("RGB", size, colour)))
    assert (verdict.label, verdict.cause, verdict.fluency.confidence, verdict.fluency.region) == (label, cause, 1, None)


def test_one_lit_pixel_means_that_the_capture_worked(saved):
    frame = Image.new("RGB", (1080, 2400))
    frame.putpixel((5, 5), (1, 0, 0))
    assert judge_bytes(saved(frame)).cause == "black"


@pytest.mark.parametrize("view", VIEWS[:2])
def test_bars_and_a_bezel_are_no_content(screens, view):
    assert judge_bytes(view(screens / "blank" / "white.png")).measurements["ink"] == 0
    assert judge_bytes(view(screens / "ok" / "empty-cart.png")).measurements["ink"] > 0.01


def test_a_default_check_looks_twice_however_sure_the_glance_is_and_whatever_came_before(screens):
    shot = Shot("-", frame=Frame.of((screens / "blocked" / "dialog.png").read_bytes()))
    quick, fresh = (Observation(shot, Turn(), Options(depth=depth)) for depth in ("quick", "thorough"))
    assert quick.classification.labels["blocked"] > 0.97
    assert quick.classification.blocker.size < fresh.classification.blocker.size
    assert judge(quick.again(shot, Turn(), Options(depth="thorough"))) == judge(fresh)


def answered(picture, ok, blocked, blank, dialog=1.0):
    """Gives the checks a chosen answer, which no picture could be relied on to draw from the model."""
    seen = Observation(Shot("-", frame=Frame.of(np.asarray(picture))), Turn(), Options(depth="quick"))
    blockers = {"dialog": dialog, "loading-mask": (1 - dialog) / 2, "fullscreen-ad": (1 - dialog) / 2}
    kinds = {"ok": {"page": 1.0, "toast": 0.0}, "blocked": blockers, "blank": {"flat": 1.0}}
    labels = {"ok": ok, "blocked": blocked, "blank": blank}
    seen.known["glanced"] = Classification(labels, kinds, np.ones((80, 40)))
    return judge(seen)


def test_an_uncertain_kind_is_only_called_blocked(page):
    screen = page("blocked/dialog")
    assert answered(screen, 0, 1, 0, dialog=0.4).cause == "overlay"


def test_a_close_call_is_marked_doubtful(page):
    screen = page("ok/menu")
    unsure = answered(screen, 0.75, 0.25, 0).fluency
    assert (unsure.label, unsure.doubtful) == ("ok", True)
    assert "Suspected: Dialog" in unsure.reason.text("en")
    assert not answered(screen, 0.99, 0.01, 0).fluency.doubtful


def test_an_empty_content_area_does_not_pass_on_an_unsure_classifiers_word(page):
    screen = page("blank/white")
    verdict = answered(screen, 0.75, 0, 0.25)
    assert (verdict.fluency.likeliest_label, verdict.measurements["classifier_ok"]) == ("blank", 0.75)


def test_a_page_with_no_bars_and_one_line_is_ok(saved):
    bare = Image.new("RGB", (750, 1624), "white")
    ImageDraw.Draw(bare).text((32, 240), "Your order number is A128", fill="black", font_size=32)
    assert judge_bytes(saved(bare)).label == "ok"


def test_results_depend_on_neither_the_workers_nor_the_order(screens):
    files = sorted(screens.glob("*/*.png"))
    shuffled = random.Random(1).sample(files, len(files))
    alone = dict(zip(files, judge_files(files, workers=1), strict=True))
    assert dict(zip(shuffled, judge_files(shuffled, workers=5), strict=True)) == alone


def test_every_reference_input_gets_its_folders_result(shared):
    files = sorted((shared / "inputs").glob("*/*"))
    results = [result.label or "damaged" for result in judge_files(files)]
    assert dict(zip(files, results, strict=True)) == {file: file.parent.name for file in files}

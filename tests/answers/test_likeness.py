from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import fluency
from fluency.answers.likeness import POINTS, differences
from fluency.answers.sketches import near, sketch_of
from fluency.vision.decoding import decode
from tests.answers.recapturing import NEW_FAULT, SAME_PAGE, recaptured, written

# Pairs from one app that differ only in a heading, a button, a few words or an icon.
LOOK_ALIKES = [
    ("ok/862873450fca.webp", "ok/b3736719a247.webp"),
    ("ok/0e0f9ee0f062.webp", "ok/0e0f9ee0f085.webp"),
    ("ok/0a1ffcf0f532.webp", "ok/ffe0ca2a8615.webp"),
    ("blocked/0ac47031bb03.jpg", "blocked/2caff42df898.jpg"),
    ("blocked/41f811a19105.jpg", "blocked/62b690a0904c.jpg"),
    ("blocked/8771be2fcb8e.jpg", "blocked/c6268a82e26f.jpg"),
    ("blank/33487904f066.webp", "blank/33487904f182.webp"),
    ("blank/91f1668826cf.jpg", "blank/c104a74eedf0.jpg"),
]


def opened(file):
    return Image.open(file).convert("RGB")


def is_same_page(*images):
    earlier, later = (decode(np.asarray(image.convert("RGB")), POINTS) for image in images)
    return bool(near(sketch_of(later), [sketch_of(earlier)])) and differences(earlier, later) is not None


@pytest.fixture(scope="module")
def real_pages(shared):
    return [opened(file) for file in Random(0).sample(sorted((shared / "screens/train/ok").iterdir()), 30)]


@pytest.mark.parametrize("change", SAME_PAGE)
def test_a_page_is_the_same_with_a_new_clock_price_size_or_compression(screens, change):
    page = opened(screens / "ok/menu.png")
    assert is_same_page(page, change(page, Random(1)))


@pytest.mark.parametrize("name", ["one-line", "empty-cart", "dark"])
def test_even_a_sparse_or_dark_page_is_not_the_same_under_a_blocker_or_gone_blank(screens, name):
    page = opened(screens / f"ok/{name}.png")
    assert [change.__name__ for change in NEW_FAULT if is_same_page(page, change(page, Random(1)))] == []


@pytest.mark.parametrize("y", [12, 60, 400])
def test_other_words_make_another_page_and_another_number_does_not(screens, y):
    page = opened(screens / "ok/empty-cart.png")
    orders, refund, cheap, dear = (written(page, text, 160, y, 17) for text in ("Orders", "Refund", "$12.5", "$48.0"))
    assert not is_same_page(orders, refund)
    assert is_same_page(cheap, dear)


@pytest.mark.parametrize("page", ["empty-cart", "menu"])
@pytest.mark.parametrize(
    ("then", "now", "is_same"),
    [
        ("0 records", "Loading 35%", False),
        ("0 records", "35%", False),
        ("$12.00", "$NaN", False),
        ("Paid $12", "Failed $12", False),
        ("3 records", "12 records", True),
        ("Total $8.50", "Total $128.00", True),
        ("Ready 9:41 AM", "Ready 3:05 PM", True),
    ],
)
def test_a_number_beside_other_words_makes_another_page(screens, page, then, now, is_same):
    cleared = written(opened(screens / f"ok/{page}.png"), "W" * 10, 120, 500, 16, ink=False)
    assert is_same_page(*(written(cleared, text, 120, 500, 16) for text in (then, now))) == is_same


def test_even_faint_words_tell_two_bare_pages_apart():
    pages = [Image.new("RGB", (750, 1334), "white") for _ in range(2)]
    for page, text in zip(pages, ("No orders", "Load error"), strict=True):
        ImageDraw.Draw(page).text((300, 600), text, "#d8d8d8", font_size=28)
    assert not is_same_page(*pages)


def test_faint_words_tell_two_full_pages_apart(screens):
    pages = [opened(screens / "ok/menu.png") for _ in range(2)]
    for page, text in zip(pages, ("No orders", "Load error"), strict=True):
        pen = ImageDraw.Draw(page)
        pen.rectangle((100, 400, 400, 500), "white")
        pen.text((140, 430), text, "#dddddd", font_size=page.width / 28)
    assert not is_same_page(*pages)


def test_a_correction_of_a_count_of_records_does_not_pass_a_page_that_is_loading(shared):
    case = shared / "false-passes/correction-covers-other-words"
    assert fluency.check(case / "shots", sets=case / "sets").gate.status != "passed"


def test_a_corrected_page_between_black_bars_is_known_again(screens, tmp_path):
    framed = ImageOps.expand(opened(screens / "blocked/dialog.png"), (120, 0), "black")
    (tmp_path / "sets/ok").mkdir(parents=True)
    framed.save(tmp_path / "sets/ok/page.png")
    framed.save(tmp_path / "later.jpg", quality=80)
    assert fluency.check(tmp_path / "later.jpg", sets=tmp_path / "sets").gate.status == "passed"


@pytest.mark.measurement
def test_nine_in_ten_real_pages_are_known_again_when_all_four_have_changed(real_pages):
    random = Random(1)
    assert sum(is_same_page(page, recaptured(page, random)) for page in real_pages) >= 0.9 * len(real_pages)


@pytest.mark.measurement
def test_no_real_page_is_the_same_under_a_new_blocker_or_gone_blank(real_pages):
    random = Random(2)
    faulty = [(page, change(page, random)) for page in real_pages for change in NEW_FAULT]
    assert not any(is_same_page(*pair) for pair in faulty)


@pytest.mark.parametrize("names", LOOK_ALIKES)
def test_real_look_alikes_of_one_app_are_other_pages(shared, names):
    one, other = (opened(shared / "screens/train" / name) for name in names)
    assert not is_same_page(one, other) and not is_same_page(other, one)

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from fluency.values.boxes import Box
from fluency.vision.classifier import shipped_classifier
from fluency.vision.decoding import Picture, Placement
from fluency.vision.finding import find_screen
from models.training.views import in_bezel, observed
from tests.judging import judge_bytes, judge_files


def pasted(screen, size, at, ground="black"):
    picture = Image.new("RGB", size, ground)
    picture.paste(screen, at)
    return picture


def on_wallpaper(screen, size, at):
    picture = Image.radial_gradient("L").convert("RGB").resize(size).filter(ImageFilter.BoxBlur(9))
    picture.paste(screen, at)
    return picture


def found(data):
    picture = Picture(data)
    return find_screen(picture, picture.screen(160), shipped_classifier()).region


# The samples are 375 by 812. Each frame gives a picture, and where the screen's corner lies in it.
FRAMES = {
    "black bars": (pasted, (960, 812), (292, 0)),
    "grey bars": (lambda *args: pasted(*args, "#777"), (960, 812), (292, 0)),
    "wallpaper": (on_wallpaper, (1300, 812), (462, 0)),
    "padded right and below": (pasted, (500, 1082), (0, 0)),
    "padded all round": (pasted, (540, 1100), (82, 144)),
    "padded above and below": (pasted, (375, 960), (0, 74)),
}


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("name", ["ok/menu", "ok/dark", "blocked/dialog", "blank/white"])
def test_a_framed_screen_is_found_and_judged_as_it_is_alone(page, saved, frame, name):
    draw, size, corner = FRAMES[frame]
    data = saved(draw(page(name), size, corner), "JPEG", quality=85)
    assert np.abs(np.subtract(found(data), (*corner, 375, 812))).max() < 20
    verdict = judge_bytes(data, "quick")
    assert (verdict.label, verdict.size) == (name.split("/")[0], size)


def test_a_region_stays_in_the_original_pictures_pixels(page, saved):
    alone = judge_bytes(saved(page("blocked/dialog")), "quick").fluency.region
    framed = judge_bytes(saved(pasted(page("blocked/dialog"), (960, 812), (292, 0))), "quick").fluency.region
    assert np.abs(np.subtract(framed, alone) - (292, 0, 0, 0)).max() < 20


@pytest.mark.parametrize("degrees", [90, 270])
@pytest.mark.parametrize("name", ["ok/menu", "ok/dark", "blocked/sheet", "blank/white"])
def test_a_sideways_frame_is_turned_upright(page, saved, name, degrees):
    data = saved(page(name).rotate(degrees, expand=True))
    assert observed(data, shipped_classifier()).place.turns == 4 - degrees // 90
    verdict = judge_bytes(data, "quick")
    assert (verdict.label, verdict.size) == (name.split("/")[0], (812, 375))


def test_a_landscape_screen_is_not_turned(page, saved):
    wide = np.hstack([page(name).convert("RGB") for name in ("ok/menu", "ok/orders")])[:360]
    assert observed(wide, shipped_classifier()).place == Placement(Box(0, 0, 750, 360))


@pytest.mark.parametrize("turns", [0, 1, 3])
def test_a_box_on_a_turned_screen_maps_back_to_where_it_was(turns):
    pixels = np.zeros((400, 900, 3), np.uint8)
    pixels[70:100, 300:360] = 255
    screen = Picture(pixels).screen(400, Placement(Box(100, 20, 700, 350), turns))
    rows, columns = np.nonzero(screen.pixels[..., 0])
    assert screen.in_picture(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == (300, 70, 60, 30)


@pytest.mark.parametrize("name", ["ok/menu", "blocked/sheet", "blank/white"])
def test_a_bezel_is_taken_off(screens, name):
    assert np.abs(np.subtract(found(in_bezel(screens / f"{name}.png")), (52, 52, 750, 1624))).max() < 20


def test_no_sample_loses_any_of_itself(screens):
    assert {found(file.read_bytes()) for file in screens.glob("*/*.png")} == {(0, 0, 750, 1624)}


def test_a_scrim_around_a_dialog_is_no_bar(saved):
    screen = Image.new("RGB", (1024, 768), "#666")
    ImageDraw.Draw(screen).rounded_rectangle((362, 110, 662, 658), 12, "white")
    assert found(saved(screen)) == (0, 0, 1024, 768)


@pytest.mark.parametrize(
    ("size", "video"), [((375, 812), (0, 300, 375, 211)), ((812, 375), (156, 0, 500, 375))], ids=["tall", "wide"]
)
def test_the_black_around_a_video_is_no_padding(saved, size, video):
    picture = pasted(Image.effect_noise(video[2:], 40), size, video[:2])
    assert found(saved(picture)) == (0, 0, *size)


@pytest.mark.parametrize("black", [(0, 406, 375, 812), (0, 0, 375, 406), (188, 0, 375, 812)])
def test_a_half_black_frame_is_excluded(page, saved, black):
    screen = page("ok/orders").convert("RGB")
    screen.paste("black", black)
    verdict = judge_bytes(saved(screen))
    assert (verdict.evaluated, verdict.cause) == (False, "half-black")


def window(simulator, ground, pane, ink, lines):
    picture = pasted(simulator, (1680, 1000), (50, 130), ground)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((480, 80, 760, 1000), pane)
    for line in range(lines):
        draw.text((500, 100 + 24 * line), f"pages/order{line}/index.wxml", ink, font_size=13)
    return picture


@pytest.mark.parametrize("colours", [("#2e2e2e", "#3a3a3a", "#ccc"), ("#fff", "#ececec", "#333")])
def test_a_desktop_window_is_excluded_with_the_remedy(page, saved, colours):
    verdict = judge_bytes(saved(window(page("ok/menu"), *colours, lines=30)))
    assert (verdict.evaluated, verdict.cause) == (False, "desktop-window")
    assert "Capture the simulator alone" in verdict.fluency.reason.text("en")


def test_a_tablets_columns_are_no_desktop_window(page, saved):
    columns = np.hstack([page(name).convert("RGB") for name in ("ok/menu", "ok/dark", "ok/orders")])
    assert found(saved(Image.fromarray(columns))) == (0, 0, 1125, 812)


def test_every_framed_reference_gets_its_result(shared):
    files = sorted((shared / "framed").glob("*/*"))
    results = [verdict.label or verdict.cause.removesuffix("-window") for verdict in judge_files(files)]
    assert dict(zip(files, results, strict=True)) == {file: file.parent.name for file in files}

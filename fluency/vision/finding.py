"""Finds the screen within its picture, before anything judges it."""

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError
from fluency.vision.classifier import CAREFUL, Classifier
from fluency.vision.decoding import Picture, Placement, Screen
from fluency.vision.desktop import DESKTOP_SIDE, LOWEST_WINDOW, is_desktop_window
from fluency.vision.margins import half_black, lightness, margins

DESKTOP_WINDOW = Cause(
    "desktop-window",
    "not-evaluated",
    name=Text("A desktop window", "桌面窗口"),
    reason=Text(
        "This is a whole desktop window, not a phone's screen. Capture the simulator alone.",
        "这是整个桌面窗口，不是手机屏幕。请只截取模拟器。",
    ),
    advice=Text(
        "Use the simulator's own screenshot button or `fluency capture`, or crop the picture to the simulator.",
        "请使用模拟器自带的截屏按钮或 `fluency capture`，或把图片裁剪到只剩模拟器。",
    ),
)
HALF_BLACK = Cause(
    "half-black",
    "not-evaluated",
    name=Text("Half black", "半幅黑屏"),
    reason=Text(
        "The page stops at a straight line, and the rest of the frame is black: the capture holds part of a screen.",
        "页面在一条直线处中断，其余部分全黑：截图只包含了部分屏幕。",
    ),
    advice=Text(
        "Capture it again once the screen has finished turning or resizing. If it recurs, look at the device itself.",
        "请在屏幕旋转或缩放结束后重新截图；若再次出现，请直接查看设备屏幕。",
    ),
)


def find_screen(picture: Picture, whole: Screen, classifier: Classifier) -> Placement:
    """`whole` is all of the picture, small. Where it holds no one whole screen, this raises `UnfitError`."""
    around = margins(whole.pixels)
    rows, columns = whole.pixels.shape[:2]
    place = Placement(whole.in_picture(around.left, around.top, columns - around.right, rows - around.bottom))
    *_, width, height = place.region
    if not any(around) and half_black(whole.pixels):
        raise UnfitError(HALF_BLACK())
    if width > height >= LOWEST_WINDOW and is_desktop_window(lightness(picture.screen(DESKTOP_SIDE, place).pixels)):
        raise UnfitError(DESKTOP_WINDOW())
    return Placement(place.region, classifier.turns(picture.screen(CAREFUL, place))) if width > height else place

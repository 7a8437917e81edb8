"""The phone's own panel, with which a tester starts and stops a recording.

It is known by what it shows. Its place alone would not do: a recording may well begin or end on a real pop-up.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.vision.decoding import Pixels
from fluency.vision.lines import Line

PANEL = Cause(
    "recorder-panel",
    "ok",
    name=Text("The phone's own panel", "手机自带的录屏面板"),
    reason=Text("The phone's own panel starts or stops the recording.", "这是手机自带的面板，用于开始或停止录屏。"),
)

# These are whole lines, in lower case and without spaces or punctuation, so a page's own 禁止录屏 is none of them.
RECORDER_LINES = frozenset(
    (
        *("停止屏幕录制", "停止屏幕录制吗", "要停止屏幕录制吗", "停止录制", "要停止录制吗", "停止录屏", "要停止录屏吗"),
        *("正在录制屏幕", "正在录屏", "正在录制屏幕和音频", "点按即可停止", "点击停止录制", "屏幕镜像", "未在播放"),
        *("stopscreenrecording", "stoprecording", "stoprecordingscreen", "recordingscreen", "recordingscreenandaudio"),
        *("taptostop", "tapheretostoprecording", "screenmirroring", "notplaying"),
    )
)
# A notification shade or a control centre has these switches. A page may name one or two, but hardly three.
SWITCH_LINES = frozenset(
    (
        *(
            "wlan",
            "wifi",
            "蓝牙",
            "手电筒",
            "飞行模式",
            "移动数据",
            "勿扰",
            "勿扰模式",
            "免打扰",
            "自动旋转",
            "方向锁定",
        ),
        *("屏幕录制", "录屏", "截屏", "省电模式", "个人热点", "专注模式", "控制中心", "互联网", "护眼模式", "静音"),
        *("internet", "bluetooth", "flashlight", "torch", "airplanemode", "aeroplanemode", "mobiledata", "hotspot"),
        *("donotdisturb", "autorotate", "screenrecord", "screenrecorder", "screenrecording", "batterysaver"),
    )
)
ENOUGH_SWITCHES = 3
# The longest of those lines is as wide as 12 Chinese characters, or about as many of its own heights.
LONGEST_LINE = 13

# The Control Centre of an iPhone is a grid of four columns: tiles of 62 to 73 points on a screen of 375 to 430.
GRID_SIDE = 160
SMALLEST_TILE, LARGEST_TILE = 0.14, 0.21
# A large module spans two tiles and their gap.
SMALLEST_MODULE, LARGEST_MODULE = 2.05, 2.55
ENOUGH_TILES = 4
# A disc of a tile's size fills this share of its box, once it is drawn in whole pixels.
DISC = 0.68
# Glass darkens what lies behind it by a share, so its edge is fainter over a dark page. The units are Canny's.
FAINTEST_EDGE, EDGE_OF_BRIGHTNESS = 16, 0.45
# A switch that is off is a white sign on dark glass. These are levels of 255.
DARK_GLASS, GLASS_TINT, SIGN_CONTRAST = 160, 70, 50


class _Square(NamedTuple):
    x: int
    y: int
    side: int


def names_the_panel(lines: Iterable[Line]) -> bool:
    """It reads no further than it must."""
    switches = set()
    for line in lines:
        words = "".join(filter(str.isalnum, line.text.lower())) if line.length <= LONGEST_LINE else ""
        if words in SWITCH_LINES:
            switches.add(words)
        if words in RECORDER_LINES or len(switches) >= ENOUGH_SWITCHES:
            return True
    return False


def is_control_centre(screen: Pixels) -> bool:
    """It has hardly a word, so it is known by its shape: dark tiles with white signs, beside a module of four."""
    scale = GRID_SIDE / min(screen.shape[:2])
    pixels = cv2.resize(screen, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    squares = _squares(pixels)
    tiles = [
        square.side
        for square in squares
        if SMALLEST_TILE <= square.side / GRID_SIDE <= LARGEST_TILE and _is_switch(pixels, square)
    ]
    if len(tiles) < ENOUGH_TILES:
        return False
    return any(SMALLEST_MODULE <= square.side / np.median(tiles) <= LARGEST_MODULE for square in squares)


def _squares(pixels: Pixels) -> list[_Square]:
    """Find the closed shapes that are as wide as they are high, and at least as full as a disc."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    strength = max(FAINTEST_EDGE, EDGE_OF_BRIGHTNESS * float(grey.mean()))
    edges = cv2.dilate(cv2.Canny(grey, strength / 2, strength), np.ones((2, 2), np.uint8))
    outlines, family = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    squares = []
    for index, outline in enumerate(outlines):
        # A stray edge may join two tiles from outside, but each still encloses a hole of its own.
        is_hole = family[0, index, 3] >= 0
        x, y, width, height = cv2.boundingRect(outline)
        if (
            is_hole
            and abs(width - height) <= 0.1 * width
            and cv2.contourArea(cv2.convexHull(outline)) >= DISC * width * height
        ):
            squares.append(_Square(x, y, min(width, height)))
    return squares


def _is_switch(pixels: Pixels, square: _Square) -> bool:
    x, y, side = square
    rim = side // 6
    inside = pixels[y + rim : y + side - rim, x + rim : x + side - rim].reshape(-1, 3)
    glass = np.percentile(inside, 25, axis=0)
    sign = inside.min(axis=1).max()
    return bool(glass.max() <= DARK_GLASS and np.ptp(glass) <= GLASS_TINT and sign >= glass.max() + SIGN_CONTRAST)

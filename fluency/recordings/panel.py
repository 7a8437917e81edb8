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

# Whole lines, in lower case and without spaces or punctuation. A page's own notice, such as 禁止录屏, is none of them.
RECORDER_LINES = frozenset(
    (
        *("停止屏幕录制", "停止屏幕录制吗", "要停止屏幕录制吗", "停止录制", "要停止录制吗", "停止录屏", "要停止录屏吗"),
        *("正在录制屏幕", "正在录屏", "正在录制屏幕和音频", "点按即可停止", "点击停止录制", "屏幕镜像", "未在播放"),
        *("stopscreenrecording", "stoprecording", "stoprecordingscreen", "recordingscreen", "recordingscreenandaudio"),
        *("taptostop", "tapheretostoprecording", "screenmirroring", "notplaying"),
    )
)
# The switches of a notification shade or a control centre. A page may name one or two of them, but hardly three.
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
# In a line's own heights. The longest of those lines is as wide as 12 Chinese characters.
LONGEST_LINE = 13

# The Control Centre of an iPhone is a grid of four columns: tiles of 62 to 73 points on a screen of 375 to 430.
GRID_SIDE = 160
SMALLEST_TILE, LARGEST_TILE = 0.14, 0.21
# A large module spans two tiles and their gap.
SMALLEST_MODULE, LARGEST_MODULE = 2.1, 2.45
ENOUGH_TILES = 4
# A switch that is off is a white sign on dark glass. In levels of 255.
DARK_GLASS, GLASS_TINT, SIGN_CONTRAST = 160, 70, 50


class _Square(NamedTuple):
    x: int
    y: int
    side: int


def names_the_panel(lines: Iterable[Line]) -> bool:
    """Reads no further than it must."""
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
    pixels = cv2.resize(screen, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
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
    """The closed shapes that are as wide as they are high, and at least as full as a disc."""
    # The page behind the panel is blurred, so even faint edges are the panel's own.
    edges = cv2.dilate(cv2.Canny(pixels, 12, 30), np.ones((2, 2), np.uint8))
    outlines, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    squares = []
    for outline in outlines:
        x, y, width, height = cv2.boundingRect(outline)
        if abs(width - height) <= 0.1 * width and cv2.contourArea(outline) >= 0.68 * width * height:
            squares.append(_Square(x, y, min(width, height)))
    return squares


def _is_switch(pixels: Pixels, square: _Square) -> bool:
    x, y, side = square
    rim = side // 6
    inside = pixels[y + rim : y + side - rim, x + rim : x + side - rim].reshape(-1, 3)
    glass = np.percentile(inside, 25, axis=0)
    sign = inside.min(axis=1).max()
    return bool(glass.max() <= DARK_GLASS and np.ptp(glass) <= GLASS_TINT and sign >= glass.max() + SIGN_CONTRAST)

"""A page that has drawn nothing at all needs no model to judge it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fluency.messages import Text
from fluency.values.boxes import Box
from fluency.values.causes import Cause, Finding
from fluency.vision.classifier import CAREFUL, fitted
from fluency.vision.histogram import measure
from fluency.vision.marks import Marks
from fluency.vision.observation import Observation

WHITE = Cause(
    "white",
    "blank",
    name=Text("White page", "白屏"),
    reason=Text("The page is white: its content area is empty.", "页面白屏：内容区域为空。"),
    advice=Text(
        "Open the page with the card's own query, and look for a script error or a failed request. "
        "Show an empty state when there is no data.",
        "请用卡片携带的参数打开页面，排查脚本报错和请求失败；没有数据时请展示空状态。",
    ),
)
COLOUR = Cause(
    "colour",
    "blank",
    name=Text("Background only", "只有背景色"),
    reason=Text("The page shows only its background colour.", "页面只有背景色，没有内容。"),
    advice=Text(
        "The background was drawn and the content was not. Look for a script error, a failed request or a false wx:if.",
        "背景已绘制但内容未渲染，请排查脚本报错、请求失败或不成立的 wx:if。",
    ),
)
BLACK = Cause(
    "black",
    "black",
    name=Text("Black page", "黑屏"),
    reason=Text("The page is black: its content area is empty.", "页面黑屏：内容区域为空。"),
    advice=Text(
        "Look for a video, camera or canvas that never drew, or a dark theme whose content failed to load.",
        "请排查未能出图的 video、camera 或 canvas，以及深色主题下内容加载失败的情况。",
    ),
)
ALL_ZERO = Cause(
    "all-zero",
    "black",
    name=Text("Black in every pixel", "全黑画面"),
    reason=Text(
        "The screen is black in every pixel. A secure window or the capture itself may be the cause.",
        "画面的每个像素都是黑色，可能是安全窗口或截图本身的问题。",
    ),
    advice=Text(
        "Check that the screen was on and unlocked, and that the page does not forbid screenshots. Then capture again.",
        "请确认屏幕已点亮并解锁、页面未禁止截屏，然后重新截图。",
    ),
)

FLAT_CAUSES = {"white": WHITE, "colour": COLOUR, "black": BLACK}
"""The key is the histogram's name for the background."""

# The tallest notification covers less of the content area than this.
MOST_STRAY_INK = 0.25
# WeChat names a web view's site behind the page, so the line shows only where the page has drawn nothing.
PROVIDER = re.compile(r"[网網][页頁]\s*由.+提供|(?i:(page|site|content)\s*(is\s*)?provided\s*by|^provided\s*by)")
# That line ends this far into the content area, and is this tall at most, as shares of the screen's width.
PROVIDER_END, TALLEST_LINE = 0.25, 0.06


def flatness(seen: Observation) -> Iterator[Finding]:
    if seen.histogram.flat and measure(fitted(seen.screen, CAREFUL)).flat:
        yield (ALL_ZERO if seen.screen.all_zero else FLAT_CAUSES[seen.histogram.colour])(witness="pixels")
    elif has_only_stray_marks(seen):
        # A lone dot may also be a spinner, which the models can name.
        yield replace(FLAT_CAUSES[seen.histogram.colour], defers_to=("blank", "black"))(witness="pixels")


def has_only_stray_marks(seen: Observation) -> bool:
    """Tell whether all that is drawn between the bars is the phone's or WeChat's, and none of it the page's."""
    if seen.histogram.flat or seen.histogram.ink > MOST_STRAY_INK:
        return False
    marks = Marks(seen.screen, seen.histogram.background).in_content()
    if marks is None or any(mark.bottom > PROVIDER_END for mark in marks):
        return False
    if not marks:
        return True
    is_one_line = Box.around(marks).height < TALLEST_LINE
    return is_one_line and any(PROVIDER.search(line.text) for line in seen.text)

"""An app's launch screen. It is checked in recordings only, where it is time that the user spends waiting."""

from collections.abc import Iterator

from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.marks import Marks
from fluency.vision.observation import Observation

SPLASH = Cause(
    "splash",
    "blank",
    name=Text("Launch screen", "启动页"),
    reason=Text("The screen shows only the app's logo: it is still launching.", "画面只有应用图标，仍在启动中。"),
    advice=Text(
        "Do less before the first screen: shrink the main package, and wait for no request in onLaunch.",
        "请减少首屏之前的工作：缩小主包体积，不要在 onLaunch 中等待请求返回。",
    ),
)


def splash(seen: Observation) -> Iterator[Finding]:
    if Marks(seen.screen, seen.histogram.background).is_launch_screen():
        yield SPLASH(witness="pixels", confidence=0.9)

"""Pages that draw their frame, and so look good, without the data that the user came for."""

from collections.abc import Iterator

from fluency.checks.details import aside
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.observation import Observation

_TAKE_THE_PAYLOAD = Text(
    "Take the payload in wx.onAgentHandoff, and show it. If the page is right, name its words in the turn's expect.",
    "请在 wx.onAgentHandoff 中取得 payload 并展示。若页面本身无误，请在该轮的 expect 中写明应显示的文字。",
)
LOAD_THREW = Cause(
    "load-threw",
    "wrong-page",
    name=Text("Crash while loading", "加载时抛出异常"),
    reason=Text(
        "A script threw an error before the page had set any data{detail}.",
        "页面尚未设置数据，脚本就抛出了异常{detail}。",
    ),
    advice=Text(
        "Fix the error. The page may rely on a query value or stored state that the handoff does not bring.",
        "请修复该错误。页面可能依赖了跳转时没有带上的参数或本地状态。",
    ),
)
PAYLOAD_IGNORED = Cause(
    "payload-ignored",
    "wrong-page",
    name=Text("Payload ignored", "未使用 payload"),
    reason=Text(
        "The page has empty fields, and neither reads nor shows the card's payload{detail}.",
        "页面有字段为空，且没有读取或展示卡片的 payload{detail}。",
    ),
    advice=_TAKE_THE_PAYLOAD,
)
# A page with no empty field may be complete without the payload.
PAYLOAD_UNUSED = Cause(
    "payload-unused",
    "warning",
    name=Text("Payload not used", "payload 未被读取"),
    reason=Text(
        "The page neither reads nor shows the card's payload{detail}.", "页面没有读取或展示卡片的 payload{detail}。"
    ),
    advice=_TAKE_THE_PAYLOAD,
)
_CAUSES = {cause.code: cause for cause in (LOAD_THREW, PAYLOAD_IGNORED, PAYLOAD_UNUSED)}


def unshown(seen: Observation) -> Iterator[Finding]:
    """Where the turn names the words that its page must show, those decide."""
    evidence, expect = seen.evidence, seen.turn.expect
    if evidence.unshown and (cause := _CAUSES.get(evidence.unshown.cause)) and not (expect and expect.text):
        yield cause(witness="expect", detail=aside(evidence.unshown.detail), location=evidence.location)

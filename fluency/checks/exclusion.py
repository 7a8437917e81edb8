"""Shots that the run itself sets aside, for a fault inside WeChat or in the test rig."""

from fluency.capture.commands import playwright_command
from fluency.checks.details import aside
from fluency.messages import Text
from fluency.values.causes import Cause, Ruling
from fluency.values.evidence import Evidence
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

PLATFORM = Cause(
    "platform",
    "not-evaluated",
    name=Text("Fault inside WeChat", "微信内部原因"),
    reason=Text("Not evaluated: a fault inside WeChat{detail}.", "未评测：微信内部原因{detail}。"),
)
SYSTEM = Cause(
    "system",
    "not-evaluated",
    name=Text("Fault in the test rig", "测试系统故障"),
    reason=Text("Not evaluated: a fault in the test rig{detail}.", "未评测：测试系统故障{detail}。"),
)
NO_BROWSER = Cause(
    "system",
    "not-evaluated",
    name=Text("No browser", "浏览器无法启动"),
    reason=Text("Not captured: no browser would start{detail}.", "未采集：浏览器无法启动{detail}。"),
    advice=Text(
        "Install Chrome or Chromium, name one as capture.browser in fluency.toml, "
        "or run: {playwright} install chromium",
        "请安装 Chrome 或 Chromium，或在 fluency.toml 的 capture.browser 中指定，或运行：{playwright} install chromium",
    ),
)
NO_DEVTOOLS = Cause(
    "system",
    "not-evaluated",
    name=Text("No DevTools", "开发者工具无响应"),
    reason=Text("Not captured: DevTools did not answer{detail}.", "未采集：开发者工具没有响应{detail}。"),
    advice=Text(
        "Run DevTools' cli auto --project PROJECT --auto-port 9420, let it compile, and keep its window uncovered.",
        "请运行开发者工具的 cli auto --project 项目路径 --auto-port 9420，等待编译完成，并保持窗口不被遮挡。",
    ),
)
DEVTOOLS_ERROR = Cause(
    "system",
    "not-evaluated",
    name=Text("Error from DevTools", "开发者工具报错"),
    reason=Text("Not captured: DevTools answered with an error{detail}.", "未采集：开发者工具返回了错误{detail}。"),
    advice=Text(
        "Open that route in the simulator by hand, and read DevTools' console.",
        "请在模拟器中手动打开该页面，并查看开发者工具的控制台。",
    ),
)
OTHER_PROJECT = Cause(
    "system",
    "not-evaluated",
    name=Text("Another project", "项目不符"),
    reason=Text(
        "Not captured: DevTools has another mini-program open on that port{detail}.",
        "未采集：该端口上打开的是另一个小程序{detail}。",
    ),
    advice=Text(
        "Open this project with cli auto, and set capture.endpoint to its port.",
        "请用 cli auto 打开本项目，并把 capture.endpoint 设为对应的端口。",
    ),
)
UNREACHABLE = Cause(
    "system",
    "not-evaluated",
    name=Text("Site unreachable", "站点无法连接"),
    reason=Text("Not captured: the site cannot be reached{detail}.", "未采集：无法连接站点{detail}。"),
    advice=Text(
        "Start the server, and check the plan's base_url and this machine's network.",
        "请启动服务器，并检查计划中的 base_url 和本机网络。",
    ),
)
UNFILLED = Cause(
    "system",
    "not-evaluated",
    name=Text("Plan not filled in", "计划未填写"),
    reason=Text("Not captured: the plan has values to fill in{detail}.", "未采集：计划中还有待填写的参数{detail}。"),
    advice=Text("Replace each FILL_ME in the plan with a real value.", "请把计划中的每个 FILL_ME 替换为真实的值。"),
)
BAD_SELECTOR = Cause(
    "system",
    "not-evaluated",
    name=Text("Invalid selector", "选择器无效"),
    reason=Text(
        "Not captured: the plan's click is no valid selector{detail}.",
        "未采集：计划中的 click 不是有效的选择器{detail}。",
    ),
    advice=Text(
        'Write a CSS selector such as ".account-card", or "text=" followed by the card\'s words.',
        '请写成 ".account-card" 这样的 CSS 选择器，或 "text=" 加卡片上的文字。',
    ),
)
INTERRUPTED = Cause(
    "system",
    "not-evaluated",
    name=Text("Capture interrupted", "采集中断"),
    reason=Text("Not captured: the capture ended before this turn{detail}.", "未采集：采集在该轮之前已结束{detail}。"),
    advice=Text("Run the capture again.", "请重新采集。"),
)
UNREADABLE_FOLDER = Cause(
    "system",
    "not-evaluated",
    name=Text("Unreadable folder", "文件夹无法读取"),
    reason=Text("This folder cannot be read{detail}.", "无法读取该文件夹{detail}。"),
    advice=Text("Give this user permission to read it.", "请为当前用户授予读取权限。"),
)
NOT_READ = Cause(
    "system",
    "not-evaluated",
    name=Text("Not read", "未读取"),
    reason=Text("Part of the file was not read{detail}.", "文件中有一部分未读取{detail}。"),
    advice=Text("Correct the file as the report's warning says.", "请按报告中的警告修改该文件。"),
)

RIG_FAULTS = {
    "no-browser": NO_BROWSER,
    "no-devtools": NO_DEVTOOLS,
    "devtools-error": DEVTOOLS_ERROR,
    "other-project": OTHER_PROJECT,
    "unreachable": UNREACHABLE,
    "unfilled": UNFILLED,
    "bad-selector": BAD_SELECTOR,
    "interrupted": INTERRUPTED,
    "unreadable-folder": UNREADABLE_FOLDER,
    "not-read": NOT_READ,
}
"""By the evidence's `fault`. In a report, the cause of each is `system`."""


def exclusion(seen: Observation, so_far: Verdict) -> Ruling | None:
    excluded, evidence = seen.shot.excluded or seen.turn.excluded, seen.evidence
    if excluded == "platform":
        return PLATFORM(detail=aside(evidence.error))
    return system_fault(evidence) if excluded or evidence.fault in RIG_FAULTS else None


def system_fault(evidence: Evidence) -> Ruling:
    return RIG_FAULTS.get(evidence.fault, SYSTEM)(detail=aside(evidence.error), playwright=playwright_command())

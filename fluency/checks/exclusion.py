"""Shots that the run itself sets aside, for a fault inside WeChat or in the test rig."""

from collections.abc import Iterator

from fluency.capture.commands import playwright_command
from fluency.checks.details import aside
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.values.evidence import Evidence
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
    advice=Text(
        "Write a real value for each in the plan. fluency run saves its own as plan.yaml: give that as --plan.",
        "请在计划中填入真实的值。fluency run 会把生成的计划存为 plan.yaml，修改后用 --plan 指定。",
    ),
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
TEST_BROKE = Cause(
    "system",
    "not-evaluated",
    name=Text("Test broke off", "测试中断"),
    reason=Text("Not captured: the test ended without its page{detail}.", "未采集：测试没有截到目标页面{detail}。"),
    advice=Text(
        "Read the test's log, mend the test or the page, and run it again.",
        "请查看测试日志，修复测试或页面后重新运行。",
    ),
)
NOT_READ = Cause(
    "system",
    "not-evaluated",
    name=Text("Not read", "未读取"),
    reason=Text("Part of the file was not read{detail}.", "文件中有一部分未读取{detail}。"),
    advice=Text("Correct the file as the report's warning says.", "请按报告中的警告修改该文件。"),
)
UNANSWERED_REQUEST = Cause(
    "system",
    "not-evaluated",
    name=Text("Unanswered request", "请求没有应答"),
    reason=Text(
        "Not evaluated: the plan has no answer to a request{detail}.", "未评测：计划中没有该请求的应答{detail}。"
    ),
    advice=Text(
        "Add its answer under responses in the plan, its host under allow, or its address under ignore.",
        "请在计划的 responses 中写入应答，或把域名加入 allow，或把地址加入 ignore。",
    ),
)
UNSUPPORTED = Cause(
    "system",
    "not-evaluated",
    name=Text("Not simulated", "模拟器不支持"),
    reason=Text(
        "Not evaluated: the turn needs something that the simulator lacks{detail}.",
        "未评测：该轮用到了模拟器不支持的功能{detail}。",
    ),
    advice=Text(
        "Take this page's screenshot on a phone or in DevTools, and give it to fluency check.",
        "请在真机或开发者工具中截取该页面，再用 fluency check 检测。",
    ),
)
API_REFUSED = Cause(
    "system",
    "not-evaluated",
    name=Text("Call refused", "调用被拒绝"),
    reason=Text("Not evaluated: the API refused the call{detail}.", "未评测：原子接口拒绝了这次调用{detail}。"),
    advice=Text(
        "In the plan, give the call arguments that it accepts, and the earlier calls or storage that it needs.",
        "请在计划中为该调用填写有效的参数，并补上它依赖的前置调用或 storage。",
    ),
)
AGENT_FAULT = Cause(
    "system",
    "not-evaluated",
    name=Text("No answer from the model", "模型没有应答"),
    reason=Text("Not evaluated: the model gave no usable answer{detail}.", "未评测：模型没有给出可用的应答{detail}。"),
    advice=Text(
        "Check the [agent] settings and FLUENCY_AGENT_API_KEY, and run again.",
        "请检查 [agent] 设置和 FLUENCY_AGENT_API_KEY，然后重新运行。",
    ),
)

RIG_FAULTS = {
    "unanswered-request": UNANSWERED_REQUEST,
    "unsupported": UNSUPPORTED,
    "api-refused": API_REFUSED,
    "agent-fault": AGENT_FAULT,
    "no-browser": NO_BROWSER,
    "no-devtools": NO_DEVTOOLS,
    "devtools-error": DEVTOOLS_ERROR,
    "other-project": OTHER_PROJECT,
    "unreachable": UNREACHABLE,
    "unfilled": UNFILLED,
    "bad-selector": BAD_SELECTOR,
    "interrupted": INTERRUPTED,
    "test-broke": TEST_BROKE,
    "not-read": NOT_READ,
}
"""The key is the evidence's `fault`. In a report, the cause of each is `system`."""


def exclusion(seen: Observation) -> Iterator[Finding]:
    excluded = seen.shot.excluded or seen.turn.excluded
    if excluded == "platform":
        yield PLATFORM(witness="run", detail=aside(seen.evidence.error))
    elif excluded or seen.evidence.fault in RIG_FAULTS:
        yield system_fault(seen.evidence)


def system_fault(evidence: Evidence) -> Finding:
    cause = RIG_FAULTS.get(evidence.fault, SYSTEM)
    detail = aside(evidence.error, ", ".join(name for name in evidence.missing if name not in evidence.error))
    return cause(witness="run", location=evidence.location, detail=detail, playwright=playwright_command())

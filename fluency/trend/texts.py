"""These words serve a trend's terminal output and its page. Templates know this module as `texts`."""

from fluency.messages import Text

TITLE = Text("Trend", "趋势")
SCORES = Text("Scores over time", "得分变化")
FLAKY = Text("Flaky cases", "不稳定的用例")
SHIFTS = Text("Changes by skill, API and tag", "各 SKILL、接口和标签的得分变化")
METRIC = Text("Metric", "指标")
LATEST = Text("Latest scores, oldest first", "最近的得分（从早到晚）")
CHANGE = Text("Last change", "最近一次变化")
RUNS = Text("Runs", "历次运行")
STATES = {
    "failing": Text("Failing now", "目前未通过"),
    "unknown": Text("Failed, and not evaluated since", "曾未通过，此后未再评估"),
    "fixed": Text("Fixed", "已修复"),
}
RUN = Text("Run", "运行")
RUN_NUMBER = Text("Run {run}", "第 {run} 次运行")
TIME = Text("Time", "评测时间")
GATE = Text("Gate", "门禁")
VERSION = Text("Version", "评测版本")
REPORT = Text("Report", "报告")
ITEM = Text("Item", "检查项")
RESULT = Text("Result", "结果")
WHEN = Text("When", "起止")
HISTORY = Text("Run by run, oldest first", "历次结果（从早到晚）")
GATES = {
    "passed": Text("passed", "通过"),
    "failed": Text("failed", "未通过"),
    "incomplete": Text("incomplete", "不完整"),
}
RESULTS = {
    "passed": Text("passed", "通过"),
    "failed": Text("failed", "未通过"),
    "mixed": Text("some trials failed", "部分试验未通过"),
    "absent": Text("not evaluated", "未评估"),
}
TALLY = Text("{passed} of {total} passed", "{total} 次通过 {passed} 次")
PASS_MARK = Text("Pass mark {score}", "及格线 {score}")
PASS_MARK_OF = Text("Pass mark: {names}", "及格线：{names}")
ZONE = Text("Times are in {zone}", "时区：{zone}")
FOOTER = Text("Scores are predictions: WeChat's own review decides.", "分数为预估值，以微信评测结果为准。")

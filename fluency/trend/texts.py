"""These words serve a trend's terminal output and its page. Its templates know this module as `own`."""

from fluency.messages import Text
from fluency.report.wording import STATUSES

TITLE = Text("Trend", "趋势")
SCORES = Text("Scores over time", "得分变化")
SHIFTS = Text("Changes by skill, API and tag", "各 SKILL、接口和标签的得分变化")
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
GATE = Text("Gate", "门禁")
REPORT = Text("Report", "报告")
WHEN = Text("When", "起止")
HISTORY = Text("Run by run, oldest first", "历次结果（从早到晚）")
OUTCOMES = {
    **STATUSES,
    "mixed": Text("some trials failed", "部分试验未通过"),
    "incomplete": Text("incomplete", "不完整"),
}
TALLY = Text("{passed} of {total} passed", "{total} 次通过 {passed} 次")
PASS_MARK = Text("Pass mark {score}", "及格线 {score}")
PASS_MARK_OF = Text("Pass mark: {names}", "及格线：{names}")
ZONE = Text("Times are in {zone}", "时区：{zone}")
FOOTER = Text("Scores are predictions: WeChat's own review decides.", "分数为预估值，以微信评测结果为准。")

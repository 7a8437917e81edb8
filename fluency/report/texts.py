"""These words serve report.html, several formats, or the trend and the review too."""

from fluency.messages import Text, common

# These are about the results.
UNGATED = Text("Not gated.", "不参与门禁。")
OWN_THRESHOLD = Text("The gate asks for {minimum:g}.", "门禁要求 {minimum:g} 分。")
FOOTER = Text(
    "fluency {version}, model {model}. Scores are predictions: WeChat's own review decides.",
    "fluency {version}，模型 {model}。分数为预估值，以微信评测结果为准。",
)

# These head the sections.
TITLE = Text("Evaluation report", "评测报告")
FACTS = Text("Basic facts", "基础信息")
RESULTS = Text("Results", "评测结果")
DETAILS = Text("Details", "指标详情")
PROBLEMS = Text("Problems", "问题")
DOUBTFUL_PASSES = Text("Doubtful passes", "存疑的通过项")
BY_PEOPLE = Text("Screenshots decided by people", "由人工判定的截图")
RECORDINGS = Text("Recordings that passed", "通过的录屏")
PENDING = Text("Awaiting a judgement", "待判定")
UNDECIDED = Text("Undecided: the models could not tell", "模型无法判定的页面")
EXCLUSIONS = Text("Excluded from the score", "未计入得分")
FINDINGS = Text("Document findings", "文档质量问题")
WARNINGS = Text("Warnings", "提醒")
CASES = Text("Cases", "用例")
CASE_SECTIONS = {
    "failed": Text("Cases with a failure", "有未通过项的用例"),
    "incomplete": Text("Cases not wholly evaluated", "尚未评完的用例"),
    "passed": Text("Cases that passed", "全部通过的用例"),
}

# These are labels.
ITEM = Text("Item", "检查项")
RESULT = Text("Result", "结果")
REASON = Text("Reason", "原因")
ERROR = Text("Error", "错误")
TIME = Text("Time", "评测时间")
VERSION = Text("Version", "评测版本")
FLAKY = Text("Flaky cases", "不稳定的用例")
ADVICE = Text("Fix", "建议")
PAGE = Text("Page", "页面")
QUERY = Text("Query", "用户提问")
REPLY = Text("Reply", "回复")
SCREENSHOT = Text("Screenshot", "截图")
RECORDING = Text("Recording", "录屏")
TRACE = Text("Trace", "运行轨迹")
WAIVED = Text("Waived", "豁免原因")
PLACE = Text("Where", "位置")
SOURCE = Text("Source", "源码位置")
METRIC = Text("Metric", "指标")
GROUPS = {"skills": Text("Skill", "SKILL"), "apis": Text("API", "原子接口"), "tags": Text("Tag", "标签")}
GROUP_METRICS = {
    "interaction": common.METRICS["interaction"],
    "delivery": common.METRICS["delivery"],
    "success": Text("Success rate (%)", "调用成功率（%）"),
}
VERDICT = Text("Verdict", "判定")
CAUSE = Text("Cause", "原因")
CASE = Text("Case", "用例")
DEVICE = Text("Device", "设备")

# These are on the page alone.
ALL = Text("All", "全部")
SHOW_ALL = Text("Show all", "显示全部")
NARROWED = Text(
    "Only what matches is shown. Counts are of the whole run.", "仅显示符合条件的内容，各项计数仍按整次运行统计。"
)
NO_MATCH = Text("Nothing matches these filters.", "没有符合这些条件的内容。")
CLEAR = Text("Clear the filters", "清除筛选条件")
PASTE = Text("Add this to the plan:", "把以下内容加入计划文件：")
TURN_TRACE = Text("Trace of this turn", "本轮的完整记录")
CONFIDENCE = Text("confidence {value}", "置信度 {value}")
ENLARGE = Text("Enlarge", "放大")
CLOSE = Text("Close", "关闭")
NO_PICTURE = Text("The picture is missing or has changed", "截图缺失或已改动")
OPEN_TRACE = Text("Open it with", "打开方式：")
WAIVE = Text("Waive this failure", "豁免此项")
WAIVE_HOW = Text(
    "Paste this at the end of fluency.toml. The gate then accepts the failure; the score still counts it.",
    "粘贴到 fluency.toml 末尾。门禁将接受此项，但得分仍会扣除。",
)
EVIDENCE = Text("What was weighed, and the evidence", "判定依据与证据")
PENDING_HOW = Text("To judge them, run", "如要判定，请运行")
MORE = Text("and {count} more", "另有 {count} 项")
MORE_PROBLEMS = Text("… and {count} more", "另有 {count} 个问题")
MORE_IN_JSON = Text("… and {count} more in report.json.", "另有 {count} 项，见 report.json。")

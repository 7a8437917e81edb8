"""The words that report.html uses, and those that several formats share. Templates know this module as `texts`."""

from fluency.messages import Text

# Results.
GATE = {
    "passed": Text("Gate passed", "门禁通过"),
    "failed": Text("Gate failed", "门禁未通过"),
    "incomplete": Text("Gate incomplete", "门禁结果：不完整"),
}
COUNTS = {
    "passed": Text("{count} passed", "{count} 项通过"),
    "failed": Text("{count} failed", "{count} 项未通过"),
    "pending": Text("{count} pending", "{count} 项待判定"),
    "excluded": Text("{count} excluded", "{count} 项未计入"),
}
BASELINE = Text("Against the baseline", "与基线对比")
BASELINE_OF = Text("Against the baseline of {time}", "与 {time} 的基线对比")
UNGATED = Text("Not gated.", "不参与门禁。")
OWN_THRESHOLD = Text("The gate asks for {minimum:g}.", "门禁要求 {minimum:g} 分。")
FOOTER = Text(
    "fluency {version}, model {model}. Scores are predictions: WeChat's own review decides.",
    "fluency {version}，模型 {model}。分数为预估值，以微信评测结果为准。",
)

# Sections.
TITLE = Text("Evaluation report", "评测报告")
FACTS = Text("Basic facts", "基础信息")
RESULTS = Text("Results", "评测结果")
DETAILS = Text("Details", "指标详情")
PROBLEMS = Text("Problems", "问题")
DOUBTFUL_PASSES = Text("Doubtful passes", "存疑的通过项")
BY_PEOPLE = Text("Screenshots decided by people", "由人工判定的截图")
RECORDINGS = Text("Recordings that passed", "通过的录屏")
PENDING = Text("Awaiting a judgement", "待判定")
EXCLUSIONS = Text("Excluded from the score", "未计入得分")
FINDINGS = Text("Document findings", "文档质量问题")
TIMINGS = Text("API timing (not scored)", "接口网络请求（仅展示，不计分）")
FEATURES = Text("Core features", "核心场景覆盖率")
FLAKY = Text("Flaky cases", "不稳定的用例")
FIXED = Text("Fixed since the baseline", "相比基线已修复")
VANISHED = Text("Vanished since the baseline", "相比基线已消失")
WAIVERS = Text("Waivers", "豁免")
WARNINGS = Text("Warnings", "提醒")
LEFT_OUT = Text("Left out", "未纳入检测")
CASES = Text("Cases", "用例")
CASE_SECTIONS = {
    "failed": Text("Cases with a failure", "有未通过项的用例"),
    "incomplete": Text("Cases not wholly evaluated", "尚未评完的用例"),
    "passed": Text("Cases that passed", "全部通过的用例"),
}

# Labels.
ITEM = Text("Item", "检查项")
RESULT = Text("Result", "结果")
REASON = Text("Reason", "原因")
ADVICE = Text("Fix", "建议")
PAGE = Text("Page", "页面")
QUERY = Text("Query", "用户提问")
REPLY = Text("Reply", "回复")
SCREENSHOT = Text("Screenshot", "截图")
RECORDING = Text("Recording", "录屏")
TRACE = Text("Trace", "运行轨迹")
WAIVED = Text("Waived", "豁免原因")
PLACE = Text("Where", "位置")
API = Text("API", "原子接口")
FEATURE = Text("Feature", "核心功能")
CALLS = Text("Calls", "调用次数")
MEDIAN = Text("Median", "耗时中位数")
SLOWEST = Text("Slowest", "最长耗时")
TIMED_OUT = Text("Timed out", "超时次数")
WEIGHT = Text("Weight", "权重")
COVERED = Text("Coverage", "覆盖率")
MISSING = Text("Missing", "未覆盖的功能")
VERDICT = Text("Verdict", "判定")
CAUSE = Text("Cause", "原因")
CASE = Text("Case", "用例")
DEVICE = Text("Device", "设备")

# On the page.
ALL = Text("All", "全部")
SHOW_ALL = Text("Show all", "显示全部")
NARROWED = Text(
    "Only what matches is shown. Counts are of the whole run.", "仅显示符合条件的内容，各项计数仍按整次运行统计。"
)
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
EVIDENCE = Text("Measurements and evidence", "测量值与证据")
PENDING_HOW = Text("To judge them, run", "如要判定，请运行")
MORE = Text("and {count} more", "另有 {count} 项")
MORE_PROBLEMS = Text("… and {count} more", "另有 {count} 个问题")
MORE_IN_JSON = Text("… and {count} more in report.json.", "另有 {count} 项，见 report.json。")

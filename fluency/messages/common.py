"""Texts that every command shares."""

from fluency.messages import Text

CHECKING = Text("Checking", "检测中")
MISSING_EXTRA = Text(
    'This needs the "{extra}" extra. In a clone of fluency, run: pipx install --force ".[{extra}]"',
    '此功能需要 "{extra}" 扩展。请在 fluency 的源码目录中运行：pipx install --force ".[{extra}]"',
)
MISSING_PATH = Text("{path} does not exist.", "{path} 不存在。")
TOO_LARGE = Text("{path} is over the limit of {limit} MB.", "{path} 超过 {limit} MB 的上限。")
UNREADABLE = Text("Cannot read {path}: {error}.", "无法读取 {path}：{error}。")
UNWRITABLE = Text("Cannot write {path}: {error}.", "无法写入 {path}：{error}。")
REPEATED = Text("is used by an earlier case", "与前面的用例重复")
COMMA = Text(", ", "、")
TALLY = Text("{name} ({passed} of {total} passed)", "{name}（{total} 次通过 {passed} 次）")
REPORT_COMMA = Text(", ", "，")
COMPOSITE = Text("Composite", "综合评分")
LABELLED = Text("{label}: {text}", "{label}：{text}")
NOTE_NO_PROJECT = Text(
    "Name the mini-program or a skill's folder with --project to get this scored.",
    "用 --project 指定小程序项目或 SKILL 文件夹后才能计分。",
)

METRICS = {
    "interaction": Text("Interaction experience", "交互体验"),
    "delivery": Text("Service delivery", "服务交付"),
    "quality": Text("Performance quality", "性能质量"),
    "coverage": Text("Scenario coverage", "场景覆盖"),
}
RATINGS = {
    "excellent": Text("excellent", "表现较优"),
    "needs-work": Text("needs work", "需要优化"),
    "insufficient": Text("insufficient", "严重不足"),
}
VERDICTS = {
    "ok": Text("ok", "正常"),
    "blocked": Text("blocked", "页面操作被拦截"),
    "blank": Text("blank", "白屏"),
    "black": Text("black", "黑屏"),
}

"""The words of `fluency trend`."""

from fluency.messages import Texts

TEXTS: Texts = {
    "no-reports": (
        "There is no report.json under {path}. Write some with --out.",
        "{path} 下没有 report.json，请先用 --out 生成。",
    ),
    "other-apps": (
        "These reports are of different mini-programs ({ids}).",
        "这些报告来自不同的小程序（{ids}）。",
    ),
    "written": ("Chart: {path}", "趋势图：{path}"),
    "title": ("Trend", "趋势"),
    "scores": ("Scores over time", "得分变化"),
    "run": ("Run", "运行"),
    "runs": ("Runs", "历次运行"),
    "file": ("Report", "报告"),
    "gate": ("Gate", "门禁"),
    "gate-passed": ("passed", "通过"),
    "gate-failed": ("failed", "未通过"),
    "gate-incomplete": ("incomplete", "不完整"),
    "pass-mark": ("Pass mark: {names}", "达标线：{names}"),
    "new-model": ("(model changed to {version})", "（模型变为 {version}）"),
    "failing": ("Failing now", "目前未通过"),
    "unknown": ("Failed, and not evaluated since", "曾未通过，此后未再评估"),
    "fixed": ("Fixed", "已修复"),
    "when": ("When", "起止"),
    "history": ("Run by run, oldest first", "历次结果（从早到晚）"),
    "began": ("began in run {run} ({time})", "始于第 {run} 次运行（{time}）"),
    "first-seen": (
        "already failing when first seen, in run {run} ({time})",
        "第 {run} 次运行首次出现时即未通过（{time}）",
    ),
    "fixed-in": ("{text}, fixed in run {run}", "{text}，第 {run} 次运行时修复"),
    "tally": ("{passed} of {total} passed", "{total} 次通过 {passed} 次"),
    "result-passed": ("passed", "通过"),
    "result-failed": ("failed", "未通过"),
    "result-mixed": ("some trials failed", "部分试验未通过"),
    "result-absent": ("not evaluated", "未评估"),
    "legend": (
        "Oldest run first:  + passed   x failed   ~ some trials failed   . not evaluated",
        "从早到晚：+ 通过   x 未通过   ~ 部分试验未通过   . 未评估",
    ),
    "no-failures": ("No item failed in any run.", "历次运行均没有未通过项。"),
    "footer": ("Scores are predictions: WeChat's own review decides.", "分数为预测值，以微信评测结果为准。"),
}

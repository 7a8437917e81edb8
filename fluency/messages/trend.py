"""The words of `fluency trend`."""

from fluency.messages import Texts

TEXTS: Texts = {
    "title": ("Trend", "趋势"),
    "runs": ("Runs", "历次运行"),
    "gate-passed": ("passed", "通过"),
    "gate-failed": ("failed", "未通过"),
    "gate-incomplete": ("incomplete", "不完整"),
    "pass-mark": ("Pass mark: {names}", "达标线：{names}"),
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

"""This words an evaluation for a terminal."""

from fluency.messages import Lang, Text, common, worded
from fluency.report.lines import Line, columns, section
from fluency.report.wording import Row, coded
from fluency.values.causes import LABELS
from fluency.values.evaluation import Evaluation, Rate

MISTAKE = Text(
    "{file}: labelled {label}, judged {verdict} (confidence {confidence:.2f})",
    "{file}：标注为 {label}，判定为 {verdict}（置信度 {confidence:.2f}）",
)
MISTAKES = Text("Judged wrongly", "判定错误")
NOT_JUDGED = Text("Not judged", "未判定")
CONFUSION = Text("Confusion table", "混淆矩阵")
RATES = Text("Rates", "比率")
RATE_NAMES = {
    "blocked_found": Text("Blocked found", "拦截检出率"),
    "blank_or_black_found": Text("Blank or black found", "白屏、黑屏检出率"),
    "false_alarms": Text("False alarms on ok", "正常页面误报率"),
}
CORNER = Text("label \\ verdict", "标注 \\ 判定")
TOTAL = Text("Wrong: {wrong} of {total}.", "共 {total} 张，判错 {wrong} 张。")
INTERVAL = Text("95% interval {low}% to {high}%", "95% 置信区间 {low}% 至 {high}%")


def render_evaluation(evaluation: Evaluation, lang: Lang) -> list[Line]:
    words = {label: common.VERDICTS[label]() for label in LABELS}
    mistakes = [
        MISTAKE(file=each.file, label=words[each.label], verdict=words[each.verdict], confidence=each.confidence)
        for each in evaluation.mistakes
    ]
    table = [[words[label], *map(str, row.values())] for label, row in evaluation.confusion.items()]
    rates = [[coded(RATE_NAMES, name), *_cells(rate)] for name, rate in evaluation.rates.items()]
    lines = [
        *section(MISTAKES(), mistakes),
        *section(NOT_JUDGED(), [Row(each.file, each.reason).line for each in evaluation.excluded]),
        *section(CONFUSION(), columns(worded([[CORNER(), *words.values()], *table], lang))),
        *section(RATES(), columns(worded(rates, lang))),
        Line(TOTAL(wrong=len(mistakes), total=evaluation.total), "bold"),
    ]
    return worded(lines, lang)


def _cells(rate: Rate) -> list[str]:
    if rate.interval is None:
        return ["0/0", "-", ""]
    low, high = rate.interval
    return [f"{rate.count}/{rate.total}", f"{rate.percent}%", INTERVAL(low=low, high=high)]

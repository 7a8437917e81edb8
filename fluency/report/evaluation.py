"""An evaluation as lines for a terminal."""

from fluency.messages import Lang, Text, say
from fluency.report.terminal import Line, columns, section
from fluency.values.causes import LABELS
from fluency.values.evaluation import Evaluation, Rate

MISTAKE = Text(
    "{file}: labelled {label}, judged {verdict} (confidence {confidence:.2f})",
    "{file}：标注为 {label}，判定为 {verdict}（置信度 {confidence:.2f}）",
)
CORNER = Text("label \\ verdict", "标注 \\ 判定")
TOTAL = Text("Wrong: {wrong} of {total}.", "共 {total} 张，判错 {wrong} 张。")
INTERVAL = Text("95% interval {low}% to {high}%", "95% 置信区间 {low}% 至 {high}%")


def render_evaluation(evaluation: Evaluation, lang: Lang) -> list[Line]:
    mistakes = [MISTAKE(**vars(mistake)).text(lang) for mistake in evaluation.mistakes]
    excluded = [f"{each.file}: {each.reason}" for each in evaluation.excluded]
    table = [[CORNER().text(lang), *LABELS]]
    table += [[label, *map(str, row.values())] for label, row in evaluation.confusion.items()]
    rates = [[say(f"evaluation.{name}", lang), *_cells(rate, lang)] for name, rate in evaluation.rates.items()]
    parts = {"mistakes": mistakes, "excluded": excluded, "confusion": columns(table), "rates": columns(rates)}
    return [
        *(
            line
            for name, texts in parts.items()
            for line in section(say(f"evaluation.{name}", lang), [Line(f"  {text}") for text in texts])
        ),
        Line(TOTAL(wrong=len(mistakes), total=evaluation.total).text(lang), "bold"),
    ]


def _cells(rate: Rate, lang: Lang) -> list[str]:
    if rate.interval is None:
        return ["0/0", "-", ""]
    low, high = rate.interval
    return [f"{rate.count}/{rate.total}", f"{rate.percent}%", INTERVAL(low=low, high=high).text(lang)]

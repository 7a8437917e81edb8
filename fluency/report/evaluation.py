"""An evaluation as lines for a terminal."""

from fluency.messages import Lang, say
from fluency.report.terminal import Line, columns, section
from fluency.values.evaluation import Evaluation, Rate
from fluency.values.verdict import LABELS


def render_evaluation(evaluation: Evaluation, lang: Lang) -> list[Line]:
    mistakes = [say("evaluation.mistake", lang, **vars(mistake)) for mistake in evaluation.mistakes]
    excluded = [f"{each.file}: {each.reason}" for each in evaluation.excluded]
    table = [[say("evaluation.corner", lang), *LABELS]]
    table += [[label, *map(str, row.values())] for label, row in evaluation.confusion.items()]
    rates = [[say(f"evaluation.{name}", lang), *_cells(rate, lang)] for name, rate in evaluation.rates.items()]
    parts = {"mistakes": mistakes, "excluded": excluded, "confusion": columns(table), "rates": columns(rates)}
    return [
        *(
            line
            for name, texts in parts.items()
            for line in section(say(f"evaluation.{name}", lang), [Line(f"  {text}") for text in texts])
        ),
        Line(say("evaluation.total", lang, wrong=len(mistakes), total=evaluation.total), "bold"),
    ]


def _cells(rate: Rate, lang: Lang) -> list[str]:
    if rate.interval is None:
        return ["0/0", "-", ""]
    low, high = rate.interval
    return [f"{rate.count}/{rate.total}", f"{rate.percent}%", say("evaluation.interval", lang, low=low, high=high)]

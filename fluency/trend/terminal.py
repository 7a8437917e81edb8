"""A trend as lines for a terminal."""

from collections.abc import Sequence

from fluency.messages import Lang, Text, common, worded
from fluency.report import wording
from fluency.report.lines import Line, columns, section
from fluency.trend import texts
from fluency.trend.history import Failure, Point, Result, Trend

BEGAN = Text("began in run {run} ({time})", "始于第 {run} 次运行（{time}）")
FIRST_SEEN = Text(
    "already failing when first seen, in run {run} ({time})", "最早见于第 {run} 次运行，当时已未通过（{time}）"
)
FIXED_IN = Text("{text}, fixed in run {run}", "{text}，第 {run} 次运行时修复")
OVERRULED_IN = Text("{text}, passed by a person in run {run}", "{text}，第 {run} 次运行时由人工改判为通过")
NEW_MODEL = Text("(model changed to {version})", "（模型变为 {version}）")
LEGEND = Text(
    "Oldest run first:  + passed   x failed   ~ some trials failed   . not evaluated",
    "从早到晚：+ 通过   x 未通过   ~ 部分试验未通过   . 未评估",
)
NO_FAILURES = Text("No item failed in any run.", "历次运行均没有未通过项。")

BAR_WIDTH = 20
RUNS_SHOWN = 40
MARKS = {"passed": "+", "failed": "x", "mixed": "~", None: "."}


def trend_lines(trend: Trend, lang: Lang) -> list[Line]:
    lines = section(texts.SCORES().text(lang), [Line(f"  {row}") for row in _scores(trend, lang)])
    for state, heading in texts.STATES.items():
        failures = trend.latest_failures(state)
        rows = [(_marks(trend.histories[f.id]), f.name, f.cause_name, spell_text(f, lang)) for f in failures]
        style = "red" if state == "failing" else ""
        lines += section(f"{heading().text(lang)} ({len(rows)})", [Line(f"  {r}", style) for r in columns(rows)])
    tallies = [
        (_marks(f.history), common.TALLY(name=f.name, passed=f.passed, total=f.total).text(lang)) for f in trend.flaky
    ]
    lines += section(f"{texts.FLAKY().text(lang)} ({len(tallies)})", [Line(f"  {row}") for row in columns(tallies)])
    return [*lines, Line((LEGEND if trend.failures else NO_FAILURES)().text(lang), "dim")]


def spell_text(failure: Failure, lang: Lang) -> str:
    text = (BEGAN if failure.last_passed else FIRST_SEEN)(run=failure.began, time=wording.moment(failure.began_at))
    if failure.fixed_in:
        text = (OVERRULED_IN if failure.overruled else FIXED_IN)(text=text, run=failure.fixed_in)
    return text.text(lang)


def run_note(trend: Trend, run: Point, lang: Lang) -> str:
    """A change of model can move a score while no page changed."""
    changed = run.run > 1 and trend.runs[run.run - 2].model_version != run.model_version
    return NEW_MODEL(version=run.model_version).text(lang) if changed else ""


def score_cell(score: float | None) -> str:
    return "-" if score is None else f"{score:.1f}"


def _scores(trend: Trend, lang: Lang) -> list[str]:
    several = len(trend.metrics) > 1
    names = [common.METRICS[key]() for key in trend.metrics] + [common.COMPOSITE()] * several
    rows = [worded([texts.RUN(), texts.TIME(), *names, "", texts.GATE(), texts.REPORT()], lang)]
    for run in trend.runs:
        scores = [run.scores.get(key) for key in trend.metrics] + [run.composite] * several
        bar = "#" * int(min(100, scores[-1] or 0) * BAR_WIDTH / 100) if scores else ""
        gate = wording.coded(texts.GATES, run.gate, lang)
        file = f"{run.report}  {run_note(trend, run, lang)}"
        rows.append([str(run.run), wording.moment(run.created_at), *map(score_cell, scores), bar, gate, file])
    return columns(rows)


def _marks(history: Sequence[Result | None]) -> str:
    return "".join(MARKS[result] for result in history[-RUNS_SHOWN:])

"""A trend as lines for a terminal."""

from collections.abc import Sequence

from fluency.messages import Lang, Text, common, say
from fluency.report import wording
from fluency.report.terminal import Line, columns, section
from fluency.trend.history import Failure, Point, Result, Trend

SCORES = Text("Scores over time", "得分变化")
FLAKY = Text("Flaky cases", "不稳定的用例")
FIXED_IN = Text("{text}, fixed in run {run}", "{text}，第 {run} 次运行时修复")
NEW_MODEL = Text("(model changed to {version})", "（模型变为 {version}）")
RUN = Text("Run", "运行")
TIME = Text("Time", "评测时间")
GATE = Text("Gate", "门禁")
FILE = Text("Report", "报告")


BAR_WIDTH = 20
RUNS_SHOWN = 40
MARKS = {"passed": "+", "failed": "x", "mixed": "~", None: "."}
STATES = ("failing", "unknown", "fixed")


def trend_lines(trend: Trend, lang: Lang) -> list[Line]:
    lines = section(SCORES().text(lang), [Line(f"  {row}") for row in _scores(trend, lang)])
    for state in STATES:
        failures = trend.latest_failures(state)
        rows = [(_marks(trend.histories[f.id]), f.name, f.cause or "", spell_text(f, lang)) for f in failures]
        style = "red" if state == "failing" else ""
        lines += section(f"{say(f'trend.{state}', lang)} ({len(rows)})", [Line(f"  {r}", style) for r in columns(rows)])
    tallies = [
        (_marks(f.history), common.TALLY(name=f.name, passed=f.passed, total=f.total).text(lang)) for f in trend.flaky
    ]
    lines += section(f"{FLAKY().text(lang)} ({len(tallies)})", [Line(f"  {row}") for row in columns(tallies)])
    return [*lines, Line(say("trend.legend" if trend.failures else "trend.no-failures", lang), "dim")]


def spell_text(failure: Failure, lang: Lang) -> str:
    code = "trend.began" if failure.last_passed else "trend.first-seen"
    text = say(code, lang, run=failure.began, time=wording.moment(failure.began_at))
    return FIXED_IN(text=text, run=failure.fixed_in).text(lang) if failure.fixed_in else text


def run_note(trend: Trend, run: Point, lang: Lang) -> str:
    """A change of model can move a score while no page changed."""
    changed = run.run > 1 and trend.runs[run.run - 2].model_version != run.model_version
    return NEW_MODEL(version=run.model_version).text(lang) if changed else ""


def score_cell(score: float | None) -> str:
    return "-" if score is None else f"{score:.1f}"


def _scores(trend: Trend, lang: Lang) -> list[str]:
    several = len(trend.metrics) > 1
    names = [say(f"common.metric-{key}", lang) for key in trend.metrics] + [common.COMPOSITE().text(lang)] * several
    head = [
        RUN().text(lang),
        TIME().text(lang),
        *names,
        "",
        GATE().text(lang),
        FILE().text(lang),
    ]
    rows = [head]
    for run in trend.runs:
        scores = [run.scores.get(key) for key in trend.metrics] + [run.composite] * several
        bar = "#" * int(min(100, scores[-1] or 0) * BAR_WIDTH / 100) if scores else ""
        gate = wording.word("trend.gate", run.gate, lang)
        file = f"{run.report}  {run_note(trend, run, lang)}"
        rows.append([str(run.run), wording.moment(run.created_at), *map(score_cell, scores), bar, gate, file])
    return columns(rows)


def _marks(history: Sequence[Result | None]) -> str:
    return "".join(MARKS[result] for result in history[-RUNS_SHOWN:])

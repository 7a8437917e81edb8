"""This words a trend for a terminal."""

from collections.abc import Sequence

from fluency.gate.outcomes import METRIC_NAMES
from fluency.messages import Lang, Text, common, worded
from fluency.report import times, wording
from fluency.report.lines import Line, Section, columns
from fluency.report.texts import GROUP_METRICS, GROUPS
from fluency.trend import texts
from fluency.trend.history import Failure, Point, Result, Shift, Trend

BEGAN = Text("began in run {run} ({time})", "始于第 {run} 次运行（{time}）")
FIRST_SEEN = Text(
    "already failing when first seen, in run {run} ({time})", "最早见于第 {run} 次运行，当时已未通过（{time}）"
)
IN_PLACE_OF = Text("{text}, in place of “{fault}”", "{text}，此前为“{fault}”")
FIXED_IN = Text("{text}, fixed in run {run}", "{text}，第 {run} 次运行时修复")
OVERRULED_IN = Text("{text}, passed by a person in run {run}", "{text}，第 {run} 次运行时由人工改判为通过")
NEW_MODEL = Text("(model changed to {version})", "（模型变为 {version}）")
LEGEND = Text(
    "Oldest run first:  + passed   x failed   ~ some trials failed   . not evaluated",
    "从早到晚：+ 通过   x 未通过   ~ 部分试验未通过   . 未评估",
)
NO_FAILURES = Text("No item failed in any run.", "历次运行均没有未通过项。")

RUNS_SHOWN = 40
SCORES_SHOWN, FAILING_FIRST = 6, 5
MARKS = {"passed": "+", "failed": "x", "mixed": "~", None: "."}


def trend_details(trend: Trend, lang: Lang) -> list[Section]:
    sections = []
    for state, heading in texts.STATES.items():
        style = "red" if state == "failing" else ""
        rows = [
            (_marks(trend.histories[f.id]), f.name, f.cause_name, spell_text(f, lang))
            for f in trend.latest_failures(state)
        ]
        sections.append(_section(heading, rows, lang, style, first=FAILING_FIRST if state == "failing" else 1))
    tallies = [
        (_marks(f.history), common.TALLY(name=f.name, passed=f.passed, total=f.total).text(lang)) for f in trend.flaky
    ]
    shifts = [shift_cells(shift, lang) for shift in trend.shifts]
    return [*sections, _section(texts.FLAKY, tallies, lang), _section(texts.SHIFTS, shifts, lang)]


def trend_result(trend: Trend, lang: Lang, *, verbose: bool) -> list[Line]:
    """Without `verbose`, only the newest runs are listed."""
    head, *rows = _scores(trend, trend.runs if verbose else trend.runs[-SCORES_SHOWN:], lang)
    legend = Line((LEGEND if trend.failures else NO_FAILURES)().text(lang), "dim")
    return [
        Line(texts.SCORES().text(lang), "bold"),
        Line(f"  {head}", "dim"),
        *(Line(f"  {row}") for row in rows),
        legend,
    ]


def spell_text(failure: Failure, lang: Lang) -> str:
    known_start = failure.last_passed or failure.replaces
    text = (BEGAN if known_start else FIRST_SEEN)(run=failure.began, time=times.moment(failure.began_at))
    if failure.replaces:
        text = IN_PLACE_OF(text=text, fault=failure.replaces)
    if failure.fixed_in:
        text = (OVERRULED_IN if failure.overruled else FIXED_IN)(text=text, run=failure.fixed_in)
    return text.text(lang)


def shift_cells(shift: Shift, lang: Lang) -> list[str]:
    name = common.LABELLED(label=GROUPS[shift.group](), text=shift.name).text(lang)
    scores = " -> ".join(map(wording.figure, list(shift.scores.values())[-SCORES_SHOWN:]))
    return [name, wording.coded(GROUP_METRICS, shift.metric, lang), scores, f"{shift.change:+.1f}"]


def run_note(trend: Trend, run: Point, lang: Lang) -> str:
    """A change of model can move a score while no page changed."""
    changed = run.run > 1 and trend.runs[run.run - 2].model_version != run.model_version
    return NEW_MODEL(version=run.model_version).text(lang) if changed else ""


def _section(heading: Text, rows: Sequence[Sequence[str]], lang: Lang, style: str = "", first: int = 1) -> Section:
    return Section(f"{heading().text(lang)} ({len(rows)})", [[Line(f"  {row}", style)] for row in columns(rows)], first)


def _scores(trend: Trend, runs: Sequence[Point], lang: Lang) -> list[str]:
    several = len(trend.metrics) > 1
    names = [METRIC_NAMES[key]() for key in trend.metrics] + [common.COMPOSITE()] * several
    rows = [worded([texts.RUN(), texts.TIME(), *names, texts.GATE(), texts.REPORT()], lang)]
    for run in runs:
        scores = [run.scores.get(key) for key in trend.metrics] + [run.composite] * several
        gate = wording.coded(texts.GATES, run.gate, lang)
        file = f"{run.report}  {run_note(trend, run, lang)}"
        rows.append(
            [
                str(run.run),
                f"{times.local_time(run.created_at):%Y-%m-%d %H:%M}",
                *map(wording.figure, scores),
                gate,
                file,
            ]
        )
    return columns(rows)


def _marks(history: Sequence[Result | None]) -> str:
    return "".join(MARKS[result] for result in history[-RUNS_SHOWN:])

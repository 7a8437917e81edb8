"""This words a trend for a terminal."""

from collections.abc import Sequence

from fluency.gate.outcomes import METRIC_NAMES
from fluency.messages import Lang, Text, common, worded
from fluency.report import times, wording
from fluency.report.lines import Line, Section, columns, indented
from fluency.report.texts import FLAKY, GROUP_METRICS, GROUPS, TIME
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
    def section(heading: Text, rows: Sequence[Sequence[str]], style: str = "", first: int = 1) -> Section:
        entries = [[indented(2, row, style=style)] for row in columns(worded(rows, lang))]
        return Section(f"{heading().text(lang)} ({len(rows)})", entries, first)

    def failures(state: str) -> list[Sequence[str]]:
        return [
            (_marks(trend.histories[f.id]), f.name, f.cause_name, spell_text(f)) for f in trend.latest_failures(state)
        ]

    tallies = [(_marks(f.history), common.TALLY(name=f.name, passed=f.passed, total=f.total)) for f in trend.flaky]
    return [
        section(texts.STATES["failing"], failures("failing"), "red", FAILING_FIRST),
        *(section(texts.STATES[state], failures(state)) for state in ("unknown", "fixed")),
        section(FLAKY, tallies),
        section(texts.SHIFTS, [shift_cells(shift) for shift in trend.shifts]),
    ]


def trend_result(trend: Trend, lang: Lang, *, verbose: bool) -> list[Line]:
    """Without `verbose`, only the newest runs are listed."""
    several = len(trend.metrics) > 1
    names = [METRIC_NAMES[key]() for key in trend.metrics] + [common.COMPOSITE()] * several
    table: list[list[str]] = [[texts.RUN(), TIME(), *names, texts.GATE(), texts.REPORT(), ""]]
    for run in trend.runs if verbose else trend.runs[-SCORES_SHOWN:]:
        scores = [run.scores.get(key) for key in trend.metrics] + [run.composite] * several
        time, gate = f"{times.local_time(run.created_at):%Y-%m-%d %H:%M}", wording.coded(texts.OUTCOMES, run.gate)
        table.append([str(run.run), time, *map(wording.figure, scores), gate, run.report, run_note(trend, run)])
    head, *rows = columns(worded(table, lang))
    return [
        Line(texts.SCORES(), "bold"),
        indented(2, head, style="dim"),
        *(indented(2, row) for row in rows),
        Line(LEGEND() if trend.failures else NO_FAILURES(), "dim"),
    ]


def spell_text(failure: Failure) -> str:
    known_start = failure.last_passed or failure.replaces
    text = (BEGAN if known_start else FIRST_SEEN)(run=failure.began, time=times.moment(failure.began_at))
    if failure.replaces:
        text = IN_PLACE_OF(text=text, fault=failure.replaces)
    if failure.fixed_in:
        text = (OVERRULED_IN if failure.overruled else FIXED_IN)(text=text, run=failure.fixed_in)
    return text


def shift_cells(shift: Shift) -> list[str]:
    name = common.LABELLED(label=GROUPS[shift.group](), text=shift.name)
    scores = " -> ".join(map(wording.figure, list(shift.scores.values())[-SCORES_SHOWN:]))
    return [name, wording.coded(GROUP_METRICS, shift.metric), scores, f"{shift.change:+.1f}"]


def run_note(trend: Trend, run: Point) -> str:
    """A change of model can move a score while no page changed."""
    changed = run.run > 1 and trend.runs[run.run - 2].model_version != run.model_version
    return NEW_MODEL(version=run.model_version) if changed else ""


def _marks(history: Sequence[Result | None]) -> str:
    return "".join(MARKS[result] for result in history[-RUNS_SHOWN:])

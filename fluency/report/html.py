"""report.html shows the basic facts, the results and the details. It needs no script and no network."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from fluency.gate.outcomes import INDICATORS, TRIAL, TURN
from fluency.messages import Message, Text, joined
from fluency.report import explaining, listing, texts, times, turns
from fluency.report.assets import Assets
from fluency.report.filters import Filters
from fluency.report.folder import Format
from fluency.report.paths import address
from fluency.report.tables import tables
from fluency.scoring import BANDS
from fluency.values.report import Report

APP_ID = Text("AppID", "小程序 AppID")
TASK_ID = Text("Task ID", "任务 ID")
TASK_NAME = Text("Task name", "任务名称")
MODEL = Text("Model", "评测模型")
CASE_COVERAGE = Text("Case coverage", "用例覆盖情况")
DEVICES = Text("Devices", "设备")
CLASSIFIER = Text("fluency model {version}", "fluency 模型 {version}")
CASE_COUNTS = Text(
    "cases {cases} · turns {turns} · screenshots {shots}",
    "{cases} 个用例 · {turns} 轮 · {shots} 张截图",
)

# This leaves room under the 25 MB that mail servers commonly allow.
PAGE_BYTES = 22_000_000
# Each list is cut at this many entries, or at fewer where the text would take over half of the page's bytes.
LONGEST_LIST = 2000
SIGNATURE = r'\s*<!doctype html>.*?<h1><span class="brand">fluency</span>'


def render_html(report: Report, assets: Assets) -> bytes:
    # These load Jinja and the picture libraries, which a command without --out does not wait for.
    from fluency.report.gallery import Gallery
    from fluency.report.templating import render_page, resource, styles

    problems, cases = listing.problems(report), listing.cases(report)
    failures = [item for problem in problems for item in problem.items]
    # A document that passed is listed nowhere, so it is no choice.
    others = [item for item in report.items if item.indicator != "document" or item.status != "passed"]
    filters = Filters(list({item.id: item for item in (*failures, *others)}.values()), report.lang)
    page = partial(
        render_page,
        "fluency.report",
        "report.html",
        report.lang,
        report=report,
        facts=list(_facts(report, cases)),
        bands=BANDS,
        problems=problems,
        cases=cases,
        tables=tables(report),
        filters=filters,
        anchors={item.id: f"item-{number}" for number, item in enumerate(failures, 1)},
        listing=listing,
        explaining=explaining,
        turns=turns,
        indicators=INDICATORS,
        turn_name=TURN,
        trial_name=TRIAL,
        link=lambda file: address(Path(report.root, file)),
    )
    limit = LONGEST_LIST
    while True:
        gallery = Gallery()
        text = page(gallery=gallery, limit=limit, styles="")
        css = resource("fluency.report", "base.css") + resource("fluency.report", "report.css") + filters.css()
        text_bytes = len(text.encode()) + len(css)
        if text_bytes <= PAGE_BYTES // 2 or limit == 1:
            break
        limit = max(1, limit // 2)
    root = (assets.parent / report.root).resolve()
    gallery.make(root, assets, (PAGE_BYTES - text_bytes) * 3 // 4)  # Base64 makes three bytes four.
    return assets.embed(page(gallery=gallery, limit=limit, styles=styles(assets, css)))


def _facts(report: Report, cases: Sequence[listing.Case]) -> Iterator[tuple[Message, str | None]]:
    """List the basic facts in the specification's order."""
    shots = [item for item in report.items if item.indicator == "fluency" and item.screenshot]
    judge = report.scorecard.judge_model if report.scorecard else None
    yield APP_ID(), report.app_id
    yield TASK_ID(), report.task_id
    yield TASK_NAME(), report.task_name
    yield texts.TIME(), times.moment(report.created_at)
    yield texts.VERSION(), report.app_version
    yield MODEL(), joined(filter(None, [CLASSIFIER(version=report.model_version), judge]), " + ")
    yield CASE_COVERAGE(), CASE_COUNTS(cases=len(cases), turns=sum(len(case.turns) for case in cases), shots=len(shots))
    if devices := dict.fromkeys(item.device for item in shots if item.device):
        yield DEVICES(), joined(devices)


HTML = Format("report.html", SIGNATURE, render_html)

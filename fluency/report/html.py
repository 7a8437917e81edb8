"""report.html: basic facts, results, details. It needs no script and no network."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fluency.gate.waivers import offered_waiver, waiver_keys
from fluency.messages import Text, common
from fluency.report import wording
from fluency.report.assets import Assets
from fluency.report.pictures import Wanted, small_pictures
from fluency.report.templating import render_page, resource, styles
from fluency.scoring import BANDS
from fluency.values.items import CheckItem
from fluency.values.report import Report

CLASSIFIER = Text("fluency model {version}", "fluency 模型 {version}")
CASE_COUNTS = Text(
    "cases {cases} · turns {turns} · screenshots {shots}",
    "{cases} 个用例 · {turns} 轮 · {shots} 张截图",
)


# Leaves room under the 25 MB that mail servers commonly allow.
PAGE_BYTES = 22_000_000
MIN_PICTURE_BYTES = 4_000_000
CARD_WIDTH, TILE_WIDTH = 360, 200
# However many fail, the first cards keep sharp pictures.
SHARP_CARDS = 60
# A picture costs a second decoding, and nobody scrolls through thousands of passes.
PASSING_TILES = 300


class Case(NamedTuple):
    name: str
    turns: list[list[CheckItem]]
    """Each turn's screenshots: its devices and trials."""

    @property
    def shots(self) -> list[CheckItem]:
        return [item for turn in self.turns for item in turn]

    @property
    def failed(self) -> int:
        return sum(item.status == "failed" for item in self.shots)


def render_html(
    report: Report, root: Path, assets: Assets, progress: Callable[[int, int], None] | None = None
) -> bytes:
    """`root` is where the screenshots lie now; `report.root` is the way there from the page."""
    failures, doubtful = wording.failures(report), wording.doubtful_passes(report)
    every_case = _cases(report)
    cases = [case for case in every_case if len(case.shots) > 1]
    passes = [case.shots[0] for case in every_case if [item.status for item in case.shots] == ["passed"]]
    css = resource("fluency.report", "base.css") + resource("fluency.report", "report.css")
    page = partial(
        render_page,
        "fluency.report",
        "report.html",
        report.lang,
        report=report,
        styles=styles(assets, css),
        facts=list(_facts(report)),
        bands=BANDS,
        failures=failures,
        doubtful=doubtful,
        cases=cases,
        passes=passes,
        anchors={item.id: f"item-{number}" for number, item in enumerate([*failures, *doubtful], 1)},
        link=partial(_link, report.root),
        offer=lambda item: offered_waiver(item, date.fromisoformat(report.created_at[:10])).text(report.lang),
        waiver_keys=waiver_keys,
        as_json=partial(json.dumps, ensure_ascii=False, default=str),
    )
    wanted = _wanted([*failures, *doubtful], cases, passes)
    text_bytes = len(page(cards={}, tiles={}).encode())
    budget = max(MIN_PICTURE_BYTES, PAGE_BYTES - text_bytes) * 3 // 4  # Base64 makes three bytes four.
    addresses: dict[int, dict[str, str]] = {CARD_WIDTH: {}, TILE_WIDTH: {}}
    for each, jpeg in zip(wanted, small_pictures(root, wanted, budget, progress), strict=True):
        if jpeg:
            addresses[each.width][each.item.id] = assets.picture(jpeg)
    return assets.embed(page(cards=addresses[CARD_WIDTH], tiles=addresses[TILE_WIDTH]))


def _cases(report: Report) -> list[Case]:
    """Those with a failure first."""
    grouped: dict[str, dict[int | None, list[CheckItem]]] = defaultdict(lambda: defaultdict(list))
    for item in report.items:
        if item.indicator == "fluency":
            grouped[item.case or item.id][item.turn].append(item)
    cases = [Case(name, list(turns.values())) for name, turns in grouped.items()]
    return sorted(cases, key=lambda case: not case.failed)


def _wanted(cards: Sequence[CheckItem], cases: Sequence[Case], passes: Sequence[CheckItem]) -> list[Wanted]:
    failing = [item for case in cases if case.failed for item in case.shots]
    passing = [item for case in cases if not case.failed for item in case.shots] + list(passes)
    wanted = [Wanted(item, CARD_WIDTH, 12 if number < SHARP_CARDS else 2) for number, item in enumerate(cards)]
    wanted += [Wanted(item, TILE_WIDTH, 1) for item in failing + passing[:PASSING_TILES]]
    return [each for each in wanted if each.item.screenshot]


def _facts(report: Report) -> Iterator[tuple[str, str | None]]:
    """The specification's basic facts, in its order."""
    lang = report.lang
    turns = {(item.case, item.turn) for item in report.items if item.indicator != "document"}
    shots = [item for item in report.items if item.indicator == "fluency" and item.screenshot]
    judge = report.scorecard.judge_model if report.scorecard else None
    models = [CLASSIFIER(version=report.model_version).text(lang), judge]
    yield "app-id", report.app_id
    yield "task-id", report.task_id
    yield "task-name", report.task_name
    yield "time", wording.moment(report.created_at)
    yield "version", report.app_version
    yield "model", " + ".join(filter(None, models))
    counts = {"cases": len({case for case, _ in turns}), "turns": len(turns), "shots": len(shots)}
    yield "case-coverage", CASE_COUNTS(**counts).text(lang)
    if devices := dict.fromkeys(item.device for item in shots if item.device):
        yield "devices", common.COMMA().text(lang).join(devices)


def _link(root: str, file: str) -> str:
    """Quoted, so that no file name reads as a scheme, a query or a fragment."""
    path = Path(root, file)
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="backslashreplace")

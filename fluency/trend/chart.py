"""A trend as files: a page, its chart alone, and its figures."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from fluency.files import write_atomic
from fluency.messages import Lang, common, say
from fluency.report.assets import Assets
from fluency.report.pictures import Wanted, small_pictures
from fluency.report.templating import render_page, resource, styles
from fluency.scoring import BANDS
from fluency.trend.history import Trend
from fluency.trend.terminal import RUNS_SHOWN, STATES, run_note, score_cell, spell_text
from fluency.values.items import CheckItem

WIDTH, HEIGHT = 1000, 340
LEFT, RIGHT, TOP, BOTTOM = 44, 24, 48, 48
TICKS = 10
# Told apart with any kind of colour vision, on a light or a dark page.
COLOURS = {"delivery": "#e08a00", "interaction": "#2f7de1", "quality": "#12a37f", "coverage": "#c867a5"}
PICTURES, PICTURE_WIDTH, PICTURE_BYTES = 100, 120, 2_000_000


class Dot(NamedTuple):
    x: float
    y: float
    run: int
    score: float


class Series(NamedTuple):
    name: str
    colour: str
    stretches: list[list[Dot]]
    """The line breaks where a run has no score."""


def write_trend(
    trend: Trend, failing: Sequence[CheckItem], root: Path, folder: Path, lang: Lang, *, separate_assets: bool
) -> None:
    """`failing` are the newest report's failures, whose pictures lie under `root`."""
    assets = Assets(folder, "trend-assets", separate=separate_assets)
    wanted = [Wanted(item, PICTURE_WIDTH, 1) for item in failing[:PICTURES]]
    pictures = zip(wanted, small_pictures(root, wanted, PICTURE_BYTES), strict=True)
    chart = _chart(trend, lang)
    page = render_page(
        "fluency.trend",
        "trend.html",
        lang,
        trend=trend,
        chart=Markup(chart),
        styles=styles(assets, resource("fluency.report", "base.css") + resource("fluency.trend", "trend.css")),
        pictures={each.item.id: (each.item, assets.picture(jpeg)) for each, jpeg in pictures if jpeg},
        states=STATES,
        shown=RUNS_SHOWN,
        spell_text=spell_text,
        run_note=run_note,
        score_cell=score_cell,
    )
    write_atomic(folder / "trend.html", assets.embed(page))
    write_atomic(folder / "trend.svg", chart + "\n")
    write_atomic(folder / "trend.json", json.dumps(asdict(trend), indent=2, ensure_ascii=False) + "\n")
    assets.remove_stale()


def _chart(trend: Trend, lang: Lang) -> str:
    marks = defaultdict(list)
    for key in trend.metrics:
        marks[BANDS[key].passing].append(say(f"common.metric-{key}", lang))
    scores = [score for run in trend.runs for score in run.scores.values() if score is not None]
    lowest = max(0, (math.ceil(min([80, *marks, *scores]) / 20) - 1) * 20)

    def x(run: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (run - 0.5) / len(trend.runs), 1)

    def y(score: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (100 - score) / (100 - lowest), 1)

    series = []
    for key in trend.metrics:
        dots = [None if (s := run.scores.get(key)) is None else Dot(x(run.run), y(s), run.run, s) for run in trend.runs]
        stretches = [list(filter(None, group)) for scored, group in groupby(dots, key=bool) if scored]
        series.append(Series(say(f"common.metric-{key}", lang), COLOURS[key], stretches))
    step = math.ceil(len(trend.runs) / TICKS)
    return render_page(
        "fluency.trend",
        "chart.svg",
        lang,
        size=(WIDTH, HEIGHT),
        left=LEFT,
        right=WIDTH - RIGHT,
        series=series,
        grid=[(score, y(score)) for score in range(lowest, 101, 20 if lowest < 40 else 10)],
        marks=[(common.COMMA().text(lang).join(names), y(score)) for score, names in marks.items()],
        ticks=[(run, x(run.run)) for run in trend.runs[::-step]],
        labelled=len(series) == 1 and len(trend.runs) <= 2 * TICKS,
    )

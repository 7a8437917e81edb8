"""A trend is written as a page, as its chart alone, and as JSON."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from fluency.messages import Lang, common, joined
from fluency.report.assets import Assets
from fluency.report.folder import Format, write_formats
from fluency.report.html import SIGNATURE
from fluency.report.json_file import as_json
from fluency.report.paths import address, relative
from fluency.report.pictures import Wanted, small_pictures
from fluency.report.templating import render_page, resource, styles
from fluency.scoring import BANDS
from fluency.trend import texts
from fluency.trend.history import Drawn, Point, Trend
from fluency.trend.terminal import RUNS_SHOWN, run_note, shift_cells, spell_text

# These are the margins around the plot, and the height of one row of the legend.
LEFT, RIGHT, BOTTOM, LEGEND_ROW = 40, 28, 64, 22
# These can be told apart with any kind of colour vision, on a light or a dark page.
COLOURS = {"delivery": "#e08a00", "interaction": "#2f7de1", "quality": "#12a37f", "coverage": "#c867a5"}
PICTURES, PICTURE_WIDTH, PICTURE_BYTES = 100, 120, 2_000_000


class Layout(NamedTuple):
    width: int
    height: int
    ticks: int
    legend_columns: int


# Shrinking the wide chart to a phone would leave its words unreadable, so the page holds both.
WIDE, NARROW = Layout(1000, 356, 10, 4), Layout(350, 320, 3, 2)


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


def write_trend(drawn: Drawn, folder: Path, *, separate_assets: bool) -> None:
    write_formats(drawn, FORMATS, Assets(folder, "trend-assets", separate=separate_assets))


def _page(drawn: Drawn, assets: Assets) -> bytes:
    trend, lang = drawn.trend, drawn.lang
    wanted = [Wanted(item, PICTURE_WIDTH, 1, item.moment_ms) for item in drawn.failing[:PICTURES]]
    pictures = small_pictures(drawn.root, wanted, PICTURE_BYTES)
    page = render_page(
        "fluency.trend",
        "trend.html",
        lang,
        own=texts,
        trend=trend,
        wide_chart=Markup(_chart(trend, WIDE, lang)),
        narrow_chart=Markup(_chart(trend, NARROW, lang)),
        styles=styles(assets, resource("fluency.report", "base.css") + resource("fluency.trend", "trend.css")),
        pictures={each.item.id: (each.item, assets.picture(jpeg)) for each, jpeg in pictures},
        links={run.run: _link(run, assets.parent) for run in trend.runs},
        shift_cells=shift_cells,
        shown=RUNS_SHOWN,
        spell_text=spell_text,
        run_note=run_note,
    )
    return assets.embed(page)


def _link(run: Point, folder: Path) -> str:
    """Link to the run's page or, where only its report.json was kept, to that."""
    stored = Path(run.report)
    page = stored.with_suffix(".html")
    return address(Path(relative(page if page.is_file() else stored, folder)))


def _chart(trend: Trend, layout: Layout, lang: Lang) -> str:
    top = LEGEND_ROW * (1 + math.ceil(len(trend.metrics) / layout.legend_columns))
    marks = defaultdict(list)
    for key in trend.metrics:
        marks[BANDS[key].passing].append(common.METRICS[key]())
    scores = [score for run in trend.runs for score in run.scores.values() if score is not None]
    lowest = max(0, (math.ceil(min([80, *marks, *scores]) / 20) - 1) * 20)

    def x(run: int) -> float:
        return round(LEFT + (layout.width - LEFT - RIGHT) * (run - 0.5) / len(trend.runs), 1)

    def y(score: float) -> float:
        return round(top + (layout.height - top - BOTTOM) * (100 - score) / (100 - lowest), 1)

    series = []
    for key in trend.metrics:
        dots = [None if (s := run.scores.get(key)) is None else Dot(x(run.run), y(s), run.run, s) for run in trend.runs]
        stretches = [list(filter(None, group)) for scored, group in groupby(dots, key=bool) if scored]
        series.append(Series(common.METRICS[key](), COLOURS[key], stretches))
    step = math.ceil(len(trend.runs) / layout.ticks)
    return render_page(
        "fluency.trend",
        "chart.svg",
        lang,
        own=texts,
        layout=layout,
        legend_row=LEGEND_ROW,
        left=LEFT,
        right=layout.width - RIGHT,
        series=series,
        grid=[(score, y(score)) for score in range(lowest, 101, 20 if lowest < 40 else 10)],
        marks=[(_mark_name(score, names, layout), y(score)) for score, names in marks.items()],
        ticks=[(run, x(run.run)) for run in trend.runs[::-step]],
        labelled=len(series) == 1 and len(trend.runs) <= 2 * layout.ticks,
    )


def _mark_name(score: int, metrics: Sequence[str], layout: Layout) -> str:
    return texts.PASS_MARK(score=score) if layout is NARROW else texts.PASS_MARK_OF(names=joined(metrics))


FORMATS: tuple[Format[Drawn], ...] = (
    Format(
        "trend.json",
        r'(?=.*?"schema_version")(?=.*?"histories")(?=.*?"flaky")\s*\{',
        lambda drawn, _: as_json(drawn.trend),
    ),
    Format(
        "trend.svg",
        r'<svg [^>]* role="img" font-family="system-ui, sans-serif" font-size="13"',
        lambda drawn, _: _chart(drawn.trend, WIDE, drawn.lang) + "\n",
    ),
    Format("trend.html", SIGNATURE, _page),
)

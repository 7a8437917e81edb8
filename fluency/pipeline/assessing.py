"""The one way from a run to its report, which every command and every function of the library takes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fluency.gate.deciding import Policy
from fluency.messages import Lang, Text
from fluency.metrics.delivery import deliveries
from fluency.metrics.interaction import interaction_items
from fluency.pipeline.options import depth_of, judging_options
from fluency.pipeline.people import judge_with_people
from fluency.pipeline.reporting import Results, build_report, in_language, verdict_warnings
from fluency.pipeline.verdicts import Judging, Progress
from fluency.scoring import score_items
from fluency.settings import find_settings, load_settings
from fluency.sources.selection import is_selected
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.run import Run

if TYPE_CHECKING:
    from fluency.metrics.delivery import Delivery
    from fluency.project import Project

UNREAD = Text(
    "--quick reads no text, so error pages, login walls and broken data can pass.",
    "--quick 不识别文字，因此错误页、登录墙和数据异常可能被判为通过。",
)


@dataclass(frozen=True, kw_only=True)
class Flags:
    """Each field is the command's flag, and the library's keyword, of the same name."""

    lang: Lang = "en"
    config: Path | None = None
    min_score: float | None = None
    baseline: Path | None = None
    project: Path | None = None
    workers: int | None = None
    quick: bool = False
    thorough: bool = False
    sets: Path | None = None
    first_review: bool = False
    tags: tuple[str, ...] = ()


class Assessor:
    """It loads what the flags name as it is made, so that a bad setting or baseline is refused before any work."""

    def __init__(self, flags: Flags) -> None:
        self.flags = flags
        self.settings = load_settings(flags.config)
        self.policy = Policy(self.settings.gate, flags.min_score, _baseline(flags.baseline))
        depth = depth_of(quick=flags.quick, thorough=flags.thorough)
        self.project = _project(flags.project)
        home_page = self.project.home_page if self.project else None
        self.options = judging_options(self.settings, depth, sets=flags.sets, home_page=home_page)

    def check(self, run: Run, progress: Progress | None = None) -> Report:
        """Score interaction experience, and list the wrong pages."""
        results, _ = self._judge(run, progress)
        return self._report(run, results)

    def score(self, run: Run, progress: Progress | None = None, *, ask_delivery: bool = True) -> Report:
        """Score all four metrics. Without `ask_delivery`, gate the run as `check` does, plus the document score."""
        # This is imported here, so that a check loads neither the document rules nor the judge.
        from fluency.pipeline.scorecard import Scorer

        scorer = Scorer(self.project, self.settings, self.flags.lang, progress)
        results, delivered = self._judge(run, progress)
        results = scorer.complete(run, results, delivered if ask_delivery else None, self.flags.first_review)
        return self._report(replace(run, app_id=run.app_id or (self.project.app_id if self.project else None)), results)

    def _judge(self, run: Run, progress: Progress | None) -> tuple[Results, list["Delivery"]]:
        turns, reviewed, on_answers = judge_with_people(run, Judging(self.options, self.flags.workers, progress))
        shots = list(interaction_items(turns))
        delivered = list(deliveries(turns, self.project, reviewed))
        unchecked = [each.item for each in delivered if each.unchecked]
        results = Results(
            items=[*shots, *unchecked],
            metrics={"interaction": score_items("interaction", shots)},
            wrong_pages=[each.item for each in delivered if each.wrong_page],
            warnings=[*on_answers, *verdict_warnings(turns), *([UNREAD()] if self.options.depth == "quick" else [])],
        )
        return results, delivered

    def _report(self, run: Run, results: Results) -> Report:
        def is_wanted(item: CheckItem) -> bool:
            has_tag = not self.flags.tags or not set(self.flags.tags).isdisjoint(item.tags)
            return has_tag and is_selected(run.selection, item)

        report = build_report(run, results, self.policy, self.project, is_wanted)
        if settings_file := find_settings(self.flags.config):
            report = replace(report, settings_file=settings_file.as_posix())
        return in_language(report, self.flags.lang)


def _baseline(path: Path | None) -> Report | None:
    if path is None:
        return None
    # This is imported here, so that a run without a baseline starts without pydantic.
    from fluency.report.reading import read_report

    return read_report(path)


def _project(path: Path | None) -> "Project | None":
    if path is None:
        return None
    from fluency.project import load_project

    return load_project(path)

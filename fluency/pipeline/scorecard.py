"""This adds the other three metrics, and the result over all four, to what a check found."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from fluency import scoring
from fluency.messages import Lang, Message, Text, common
from fluency.metrics.coverage import top_features, unevaluated_skills
from fluency.metrics.delivery import Delivery
from fluency.metrics.quality import api_timings, quality_items
from fluency.model_judge.judge import Judge, open_judge
from fluency.pipeline.linting import lint
from fluency.pipeline.model_judge import with_model
from fluency.pipeline.reporting import Results
from fluency.pipeline.verdicts import Progress
from fluency.project import Project
from fluency.settings import Settings
from fluency.values.findings import LintResult
from fluency.values.items import CheckItem, MetricKey
from fluency.values.run import Run
from fluency.values.scores import FeatureCoverage, Metric, Scorecard

NOTE_NOT_ASKED = Text(
    "No turn has a reply, so only wrong pages are sought. For a score, set [agent] and run with --cases.",
    "各轮均没有文字回复，因此只检查页面是否有误。如需得分，请配置 [agent] 并使用 --cases 运行。",
)
NOTE_NO_TURNS = Text(
    "No turn was evaluated. Record each turn's query and reply in run.json or a CSV.",
    "没有可评测的对话轮次。请在 run.json 或 CSV 中记录每轮的 Query 和回复。",
)
NOTE_ALL_EXCLUDED = Text(
    "Every item was excluded. Remove the faults that their reasons name, and run again.",
    "所有检查项都未能评估。请按各项给出的原因排除故障后重新运行。",
)
NOTE_PENDING = Text(
    "Items awaiting a judgement: {count}. Set text_valid and page_valid in the run, answer in `fluency review`, "
    "or set up [judge] in fluency.toml.",
    "有 {count} 个检查项等待评判。可填写表格的「文字有效性」和「页面有效性」（run.json 中为 text_valid、page_valid），"
    "用 fluency review 人工评判，或在 fluency.toml 中配置 [judge]。",
)
NOTE_MODEL_JUDGED = Text(
    "Items judged by {model}: {count}. Its agreement with WeChat's judge is unmeasured.",
    "有 {count} 个检查项由 {model} 评判，它与微信评测的一致程度未经测量。",
)
NOTE_NO_SHOTS = Text(
    "No screenshot was judged. Add each handoff page's screenshot to the run, or use `fluency capture`.",
    "没有可检测的截图。请为每轮补充 handoff 页面截图，或使用 fluency capture 采集。",
)
OTHER_APP = Text(
    "The run is of the app {run}, and the project is {project}.",
    "记录的 AppID 是 {run}，而项目的 AppID 是 {project}。",
)


class Scorer:
    """It reads the documents as it is made, so that a bad project or endpoint is refused before any page is judged."""

    def __init__(self, project: Project | None, settings: Settings, lang: Lang, progress: Progress | None) -> None:
        self._project, self._settings, self._lang, self._progress = project, settings, lang, progress
        self._judge = open_judge(settings.judge)
        self._linted = lint(project, self._judge, settings=settings, lang=lang, progress=progress) if project else None

    def complete(self, run: Run, checked: Results, delivered: Sequence[Delivery] | None, first_review: bool) -> Results:
        """`delivered` is None where text validity and the page's relevance are not asked."""
        project, settings, judge = self._project, self._settings, self._judge
        findings = self._linted.findings if self._linted else ()
        items = [*checked.items, *(quality_items(project, findings) if project else ())]
        delivery = Metric(notes=(NOTE_NOT_ASKED(),))
        if delivered is not None:
            asked = with_model(judge, delivered, self._lang, self._progress) if judge else [d.item for d in delivered]
            items = [*asked, *(item for item in items if item.metric != "delivery")]
            delivery = _delivery_metric(asked, judge)
        coverage, features = _coverage(project, settings)
        metrics: dict[MetricKey, Metric] = {
            "delivery": delivery,
            "interaction": _interaction_metric(items),
            "quality": _quality_metric(items, self._linted),
            "coverage": coverage,
        }
        scorecard = Scorecard(
            rating=scoring.overall_rating(metrics),
            composite=scoring.composite(metrics, asdict(settings.score.weights)),
            first_review=scoring.first_review_result(metrics) if first_review else None,
            findings=findings,
            timings=api_timings(run, settings.score.api_timeout_s),
            features=features,
            judge_model=judge.model if judge else None,
        )
        unasked = ("delivery", "coverage") if delivered is None else ()
        return replace(
            checked,
            items=items,
            metrics={key: metric for key, metric in metrics.items() if key not in unasked},
            unasked={key: metric for key, metric in metrics.items() if key in unasked},
            scorecard=scorecard,
            warnings=[*checked.warnings, *(_warnings(run, project, settings) if project else ())],
        )


def _delivery_metric(items: Sequence[CheckItem], judge: Judge | None) -> Metric:
    metric, notes = scoring.score_items("delivery", items), []
    if metric.pending:
        notes.append(NOTE_PENDING(count=metric.pending))
    elif metric.score is None:
        notes.append(NOTE_ALL_EXCLUDED() if metric.excluded else NOTE_NO_TURNS())
    if judge and (count := sum(item.judged_by == judge.model for item in items)):
        notes.append(NOTE_MODEL_JUDGED(count=count, model=judge.model))
    return replace(metric, notes=tuple(notes))


def _interaction_metric(items: Sequence[CheckItem]) -> Metric:
    metric = scoring.score_items("interaction", items)
    return metric if metric.score is not None else replace(metric, notes=(NOTE_NO_SHOTS(),))


def _quality_metric(items: Sequence[CheckItem], linted: LintResult | None) -> Metric:
    if linted is None:
        return Metric(notes=(common.NOTE_NO_PROJECT(),))
    metric = scoring.score_items("quality", items)
    return replace(metric, score_if_warnings_counted=linted.score_if_warnings_counted, notes=linted.notes)


def _coverage(project: Project | None, settings: Settings) -> tuple[Metric, tuple[FeatureCoverage, ...]]:
    top = top_features(settings.coverage.features, project, settings.lint.aliases)
    if isinstance(top, Message):
        return Metric(notes=(top,)), ()
    features = tuple(
        FeatureCoverage(name=feature.name, weight=feature.weight, coverage=float(share), missing=missing)
        for feature, share, missing in top
    )
    return scoring.score_coverage([(each.share, each.feature.weight) for each in top]), features


def _warnings(run: Run, project: Project, settings: Settings) -> list[Message]:
    warnings = unevaluated_skills(run, project, settings.lint.aliases)
    if run.app_id and project.app_id and run.app_id != project.app_id:
        warnings.append(OTHER_APP(run=run.app_id, project=project.app_id))
    return warnings

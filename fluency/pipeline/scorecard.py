"""A run and its project to all four metrics."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from fluency import scoring
from fluency.gate.deciding import Policy
from fluency.messages import Lang, Message, Text, common
from fluency.metrics.coverage import top_features, unevaluated_skills
from fluency.metrics.delivery import deliveries
from fluency.metrics.interaction import interaction_items
from fluency.metrics.quality import api_timings, quality_items
from fluency.model_judge.client import Judge, open_judge
from fluency.pipeline.linting import lint
from fluency.pipeline.model_judge import with_model
from fluency.pipeline.people import judge_with_people
from fluency.pipeline.reporting import Findings, build_report, verdict_warnings
from fluency.pipeline.verdicts import Judging
from fluency.project import Project, load_project
from fluency.settings import Settings
from fluency.values.findings import LintResult
from fluency.values.items import CheckItem, MetricKey
from fluency.values.report import Report
from fluency.values.run import Run
from fluency.values.scores import FeatureCoverage, Metric, Scorecard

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


def score_run(
    run: Run,
    project_path: Path | None,
    judging: Judging,
    policy: Policy,
    *,
    settings: Settings,
    lang: Lang,
    first_review: bool = False,
) -> Report:
    """`lang` is the language that a model judge answers in."""
    project = load_project(project_path) if project_path else None
    judge = open_judge(settings.judge)
    linted = lint(project, judge, settings=settings, lang=lang, progress=judging.progress) if project else None
    findings = linted.findings if linted else ()
    turns, reviewed, on_answers = judge_with_people(run, judging)
    shots = list(interaction_items(turns))
    delivered = list(deliveries(turns, project, reviewed))
    delivery = with_model(judge, delivered, lang, judging.progress) if judge else [each.item for each in delivered]
    items = [*delivery, *shots, *(quality_items(project, findings) if project else ())]
    coverage, features = _coverage(project, settings)
    metrics: dict[MetricKey, Metric] = {
        "delivery": _delivery_metric(delivery, judge),
        "interaction": _interaction_metric(shots),
        "quality": _quality_metric(items, linted),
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
    found = Findings(
        items,
        dict(metrics.items()),
        wrong_pages=[each.item for each in delivered if each.wrong_page],
        scorecard=scorecard,
        warnings=[*on_answers, *verdict_warnings(turns), *(_warnings(run, project, settings) if project else ())],
    )
    return build_report(replace(run, app_id=run.app_id or (project.app_id if project else None)), found, policy)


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

"""A run and its project to all four metrics."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from fluency import scoring
from fluency.judge.client import Judge, NoAnswer, open_judge
from fluency.judge.relevance import judge_turn
from fluency.messages import Lang, Message, say
from fluency.metrics.coverage import top_features, unevaluated_skills
from fluency.metrics.delivery import AWAITING, Delivery, conversation, delivery_items, judged, left_unjudged
from fluency.metrics.quality import api_timings, quality_items
from fluency.pipeline.checking import Progress, judge_shots
from fluency.pipeline.linting import lint
from fluency.pipeline.reporting import build_report
from fluency.project import Project, load_project
from fluency.settings import Settings
from fluency.sources import load_run
from fluency.sources.judgements import load_judgements
from fluency.sources.spreadsheet import is_spreadsheet, read_spreadsheet
from fluency.values.items import CheckItem, MetricKey
from fluency.values.report import Report
from fluency.values.run import Run, Selection
from fluency.values.scores import FeatureCoverage, Metric, Scorecard
from fluency.vision.card import model_card

# Wide enough for a model to read a phone's text.
_JUDGED_WIDTH = 720


def score_run(
    path: Path,
    project_path: Path | None,
    *,
    settings: Settings,
    lang: Lang,
    first_review: bool = False,
    encoding: str | None = None,
    min_score: float | None = None,
    baseline: Report | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    run = read_spreadsheet(path, encoding) if is_spreadsheet(path) else load_run([path], Selection())
    project = load_project(project_path) if project_path else None
    reviewed, judge = load_judgements(run.root), open_judge(settings.judge)
    linted = lint(project, judge, settings=settings, lang=lang, progress=progress) if project else None
    findings = linted.findings if linted else ()
    shots = judge_shots(run, lang, workers=workers, progress=progress)
    deliveries = list(delivery_items(run, shots, project, reviewed, lang))
    delivery = _with_model(judge, run, deliveries, lang, progress) if judge else [each.item for each in deliveries]
    items = [*delivery, *shots, *(quality_items(project, findings, lang) if project else ())]
    coverage, features = _coverage(project, settings, lang)
    metrics: dict[MetricKey, Metric] = {
        "delivery": _delivery_metric(delivery, judge, lang),
        "interaction": _interaction_metric(shots, lang),
        "quality": replace(
            scoring.score_items("quality", items),
            notes=linted.notes if linted else (say("score.note-no-project", lang),),
        ),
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
    return build_report(
        replace(run, app_id=run.app_id or (project.app_id if project else None)),
        items,
        dict(metrics.items()),
        model_version=model_card().version,
        settings=settings.gate,
        lang=lang,
        min_score=min_score,
        baseline=baseline,
        scorecard=scorecard,
        warnings=_warnings(run, project, settings) if project else (),
    )


def _with_model(
    judge: Judge, run: Run, deliveries: Sequence[Delivery], lang: Lang, progress: Progress | None
) -> list[CheckItem]:
    """The model is asked only what no fact and no person has settled."""
    from fluency.vision.preview import preview

    def ask(delivery: Delivery) -> CheckItem:
        item = delivery.item
        page = preview((run.root / item.screenshot).read_bytes(), _JUDGED_WIDTH) if item.screenshot else None
        if item.screenshot and page is None:
            return item
        answer = judge_turn(judge, conversation(delivery), lang, page)
        return left_unjudged(item, answer.fault, lang) if isinstance(answer, NoAnswer) else judged(item, answer, lang)

    waiting = [each for each in deliveries if each.item.cause == AWAITING]
    answered = {item.id: item for item in judge.each(ask, waiting, progress)}
    return [answered.get(each.item.id, each.item) for each in deliveries]


def _delivery_metric(items: Sequence[CheckItem], judge: Judge | None, lang: Lang) -> Metric:
    metric, notes = scoring.score_items("delivery", items), []
    if metric.pending:
        notes.append(say("score.note-pending", lang, count=metric.pending))
    elif metric.score is None:
        notes.append(say("score.note-all-excluded" if metric.excluded else "score.note-no-turns", lang))
    if judge and (count := sum(item.judged_by == judge.model for item in items)):
        notes.append(say("score.note-model-judged", lang, count=count, model=judge.model))
    return replace(metric, notes=tuple(notes))


def _interaction_metric(items: Sequence[CheckItem], lang: Lang) -> Metric:
    metric = scoring.score_items("interaction", items)
    return metric if metric.score is not None else replace(metric, notes=(say("score.note-no-shots", lang),))


def _coverage(project: Project | None, settings: Settings, lang: Lang) -> tuple[Metric, tuple[FeatureCoverage, ...]]:
    top = top_features(settings.coverage.features, project, settings.lint.aliases)
    if isinstance(top, Message):
        return Metric(notes=(top.text(lang),)), ()
    features = tuple(
        FeatureCoverage(name=feature.name, weight=feature.weight, coverage=float(share), missing=missing)
        for feature, share, missing in top
    )
    return scoring.score_coverage([(each.share, each.feature.weight) for each in top]), features


def _warnings(run: Run, project: Project, settings: Settings) -> list[Message]:
    warnings = unevaluated_skills(run, project, settings.lint.aliases)
    if run.app_id and project.app_id and run.app_id != project.app_id:
        warnings.append(Message("score.other-app", {"run": run.app_id, "project": project.app_id}))
    return warnings

"""A run's screenshots to interaction items and their report."""

from collections.abc import Callable

from fluency.messages import Lang
from fluency.metrics.interaction import interaction_items
from fluency.pipeline.reporting import build_report
from fluency.scoring import score_items
from fluency.settings import Settings
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.run import Run
from fluency.vision.card import model_card

Progress = Callable[[int, int], None]
"""Called with the number done and the total."""


def judge_shots(
    run: Run, lang: Lang, *, workers: int | None = None, progress: Progress | None = None
) -> list[CheckItem]:
    # Imported here, so that commands which judge no picture start without OpenCV and the model.
    from fluency.vision.batch import judge_files

    files = sorted({shot.file for case in run.cases for turn in case.turns for shot in turn.shots if shot.file})
    results = judge_files([run.root / file for file in files], workers=workers, progress=progress)
    return interaction_items(run, dict(zip(files, results, strict=True)), lang)


def check_run(
    run: Run,
    *,
    settings: Settings,
    lang: Lang,
    min_score: float | None = None,
    baseline: Report | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    items = judge_shots(run, lang, workers=workers, progress=progress)
    return build_report(
        run,
        items,
        {"interaction": score_items("interaction", items)},
        model_version=model_card().version,
        settings=settings.gate,
        lang=lang,
        min_score=min_score,
        baseline=baseline,
    )

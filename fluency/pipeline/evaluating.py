"""A labelled folder to the checker's accuracy on it."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Lang
from fluency.metrics.accuracy import confusion, rates
from fluency.pipeline.checking import Progress
from fluency.sources.pictures import is_picture, list_folders
from fluency.values.evaluation import Evaluation, Mistake, NotJudged
from fluency.values.verdict import LABELS, Label, Verdict
from fluency.vision.card import model_card


def evaluate(folder: Path, lang: Lang, *, workers: int | None = None, progress: Progress | None = None) -> Evaluation:
    from fluency.vision.batch import judge_files

    labels, unlabelled = _read_labels(folder)
    results = judge_files([folder / file for file in labels], workers=workers, progress=progress)
    judged, excluded = [], []
    for (file, label), result in zip(labels.items(), results, strict=True):
        if isinstance(result, Verdict):
            judged.append((file, label, result))
        else:
            excluded.append(NotJudged(file, result.cause, result.reason.text(lang)))
    table = confusion((label, verdict.label) for _, label, verdict in judged)
    return Evaluation(
        model_version=model_card().version,
        total=len(judged),
        confusion=table,
        rates=rates(table),
        mistakes=tuple(
            Mistake(file, label, verdict.label, verdict.cause, verdict.confidence)
            for file, label, verdict in judged
            if verdict.label != label
        ),
        excluded=tuple(excluded),
        unlabelled=unlabelled,
    )


def _read_labels(folder: Path) -> tuple[dict[str, Label], int]:
    """Each picture's label, which is its outermost folder with a label's name, and how many have none."""
    if not folder.exists():
        raise UsageError("common.missing-path", path=folder)
    if not folder.is_dir():
        raise UsageError("evaluation.no-labels", path=folder)
    folders, unreadable = list_folders([folder])
    for path, error in unreadable.items():
        raise UsageError("common.unreadable", path=path, error=error.strerror)
    labels: dict[str, Label] = {}
    unlabelled = 0
    for parent, names in folders.items():
        place = parent.relative_to(folder)
        pictures = sorted(filter(is_picture, names))
        if named := [label for part in place.parts for label in LABELS if part.strip().lower() == label]:
            labels |= {(place / name).as_posix(): named[0] for name in pictures}
        else:
            unlabelled += len(pictures)
    if unlabelled and not labels:
        raise UsageError("evaluation.no-labels", path=folder)
    return labels, unlabelled

"""A labelled folder to the checker's accuracy on it."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.metrics.accuracy import confusion, rates
from fluency.pipeline.judging import Judging
from fluency.sources.frames import frame_at
from fluency.sources.pictures import is_picture, list_folders
from fluency.values.causes import LABELS, Label
from fluency.values.evaluation import Evaluation, Mistake, NotJudged
from fluency.values.run import Shot, Turn
from fluency.vision.card import model_card

NO_LABELS = Text(
    "{path} has no labelled pictures. Give a folder that holds ok/, blocked/, blank/ or black/.",
    "{path} 中没有已标注的图片。请指定包含 ok/、blocked/、blank/ 或 black/ 的文件夹。",
)


def evaluate(folder: Path, judging: Judging) -> Evaluation:
    from fluency.checks.batch import judge_shots

    labels, unlabelled = _read_labels(folder)
    shots = [(Shot(file, frame=frame_at(folder, file)), Turn()) for file in labels]
    verdicts = judge_shots(shots, judging.options, workers=judging.workers, progress=judging.progress)
    judged, excluded = [], []
    for (file, label), verdict in zip(labels.items(), verdicts, strict=True):
        if verdict.label:
            judged.append(Mistake(file, label, verdict.label, verdict.cause, verdict.ruling.confidence))
        else:
            excluded.append(NotJudged(file, verdict.ruling.cause.code, verdict.ruling.reason))
    table = confusion((each.label, each.verdict) for each in judged)
    return Evaluation(
        model_version=model_card().version,
        total=len(judged),
        confusion=table,
        rates=rates(table),
        mistakes=tuple(each for each in judged if each.verdict != each.label),
        excluded=tuple(excluded),
        unlabelled=unlabelled,
    )


def _read_labels(folder: Path) -> tuple[dict[str, Label], int]:
    """Each picture's label, which is its outermost folder with a label's name, and how many have none."""
    if not folder.exists():
        raise UsageError(common.MISSING_PATH(path=folder))
    if not folder.is_dir():
        raise UsageError(NO_LABELS(path=folder))
    folders, unreadable = list_folders([folder])
    for path, error in unreadable.items():
        raise UsageError(common.UNREADABLE(path=path, error=error.strerror))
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
        raise UsageError(NO_LABELS(path=folder))
    return labels, unlabelled

"""Measures the checker's accuracy on a labelled folder."""

from pathlib import Path

from fluency.answers.sets import PAGES, SETS, Contents, label_of, pictures_under, read_contents
from fluency.answers.store import FOLDER as ANSWERS
from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.metrics.accuracy import confusion, rates
from fluency.pipeline.verdicts import Judging
from fluency.sources.frames import frame_at
from fluency.values.causes import Label
from fluency.values.evaluation import Evaluation, Mistake, NotJudged
from fluency.values.run import Shot, Turn
from fluency.vision.card import model_card

NO_LABELS = Text(
    "{path} has no labelled pictures. Give a folder that holds ok/, blocked/, blank/ or black/.",
    "{path} 中没有已标注的图片。请指定包含 ok/、blocked/、blank/ 或 black/ 的文件夹。",
)


def evaluate(folder: Path, judging: Judging) -> Evaluation:
    """The labels never reach the checks, so this measures the checker without anyone's corrections."""
    from fluency.pipeline.batch import judge_shots

    labels, unlabelled = _read_labels(folder)
    shots = [(Shot(file, frame=frame_at(folder, file)), Turn()) for file in labels]
    verdicts = judge_shots(shots, judging.options, workers=judging.workers, progress=judging.progress)
    judged, excluded = [], []
    for (file, label), verdict in zip(labels.items(), verdicts, strict=True):
        if verdict.label:
            judged.append(Mistake(file, label, verdict.label, verdict.cause, verdict.fluency.confidence))
        else:
            excluded.append(NotJudged(file, verdict.fluency.cause.code, verdict.fluency.reason))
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
    """Return each picture's label, and how many have none."""
    if not folder.exists():
        raise UsageError(common.MISSING_PATH(path=folder))
    if not folder.is_dir():
        raise UsageError(NO_LABELS(path=folder))
    pictures = pictures_under(folder)
    labels = {path: label for path in pictures if (label := label_of(path.relative_to(folder)))}
    unlabelled = len(pictures) - len(labels)
    if sets := _sets_around(folder):
        labels, unlabelled = _as_answered(folder, read_contents(sets))
    if unlabelled and not labels:
        raise UsageError(NO_LABELS(path=folder))
    return {path.relative_to(folder).as_posix(): label for path, label in sorted(labels.items())}, unlabelled


def _sets_around(folder: Path) -> Path | None:
    """Return the folder that `review` keeps, if this is it or one of its sets."""
    real = folder.resolve()
    sets = real.parent if real.name in SETS else real
    is_kept = (sets / ANSWERS).is_dir() and any((sets / name).is_dir() for name in (*SETS, PAGES))
    return sets if is_kept else None


def _as_answered(folder: Path, contents: Contents) -> tuple[dict[Path, Label], int]:
    """A review's copy counts where the answers put it, whichever folder a merge has left it in."""
    real = folder.resolve()
    labels = {
        folder / path.relative_to(real): label
        for path, label, home in contents.labelled()
        if path.is_relative_to(real) and home.is_relative_to(real)
    }
    return labels, sum(path.is_relative_to(real) for path in contents.unlabelled)

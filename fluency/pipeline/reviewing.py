"""A stored report to a review of it."""

from pathlib import Path

from fluency.answers.store import load_answers
from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.report.reading import pictures_root, read_report
from fluency.review.queue import Question, build_queue
from fluency.review.session import Review
from fluency.settings import Settings
from fluency.sources.judgements import load_judgements
from fluency.sources.storage import size_of

NO_PICTURES = Text(
    "None of the report's pictures is under {root}. If they have moved, name their folder with --root.",
    "{root} 下找不到报告中的任何截图。如果截图已移动，请用 --root 指定所在文件夹。",
)
SOME_PICTURES = Text(
    "Pictures that are no longer under {root} are left out of the queue ({count}).",
    "有 {count} 张截图已不在 {root} 下，未加入复核队列。",
)
SETS_INSIDE = Text(
    "{sets} lies inside the checked folder, so the next check would judge its copies too. Choose another --sets.",
    "{sets} 位于被检测的文件夹内，下次检测会把其中的副本也算进去。请用 --sets 另选位置。",
)
NOT_CAUGHT_UP = Text(
    "Earlier answers count only with --sets for now. {error}", "此前的回答暂时只在指定 --sets 时生效。{error}"
)

DEFAULT_SETS = Path("fluency-sets")


def open_review(
    path: Path,
    *,
    moved_to: Path | None,
    sets: Path | None,
    settings: Settings,
    reviewer: str,
    sample: int,
    seed: int,
    need_pictures: bool,
) -> tuple[Review, list[Message]]:
    """The review, and what to warn of before it starts."""
    report = read_report(path)
    root = pictures_root(report, path, moved_to)
    in_settings = Path(settings.review.sets) if settings.review.sets else None
    sets = sets or in_settings or DEFAULT_SETS
    answered = {answer.item for answer in load_answers(sets)} | {entry.item for entry in load_judgements(root)}
    queue = build_queue(report, sample=sample, seed=seed, answered=answered)
    shown = [question for question in queue.questions if not need_pictures or _can_be_shown(question, root)]
    warnings = []
    if missing := len(queue.questions) - len(shown):
        if not any(question.about_verdict for question in shown) and not (shown and root.is_dir()):
            raise UsageError(NO_PICTURES(root=root))
        warnings.append(SOME_PICTURES(root=root, count=missing))
    if sets.resolve().is_relative_to(root) and not (root / "run.json").exists():
        warnings.append(SETS_INSIDE(sets=sets))
    review = Review(
        report=report,
        questions={question.key: question for question in shown},
        unsampled=queue.unsampled,
        root=root,
        sets=sets,
        sets_count=in_settings is not None and in_settings.resolve() == sets.resolve(),
        reviewer=reviewer,
    )
    try:
        review.catch_up()
    except UsageError as error:
        warnings.append(NOT_CAUGHT_UP(error=error.message))
    return review, warnings


def _can_be_shown(question: Question, root: Path) -> bool:
    if not question.about_verdict and question.why != "wrong-page":
        return True
    try:
        return size_of(root / (question.item.screenshot or "")) > 0
    except (OSError, ValueError):
        return False

"""A stored report to a review of it."""

import os
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.report.reading import pictures_root, read_report
from fluency.review.queue import Question, build_queue
from fluency.review.session import Review
from fluency.sources.judgements import record_judgement
from fluency.values.items import CheckItem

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
NO_RUN = Text(
    "The run is no longer at {root}. Name its folder with --root.",
    "{root} 下已没有这次运行的记录，请用 --root 指定所在文件夹。",
)


def open_review(
    path: Path, *, moved_to: Path | None, sets: Path, reviewer: str, sample: int, seed: int, need_pictures: bool
) -> tuple[Review, list[Message]]:
    """The review, and what to warn of before it starts."""
    report = read_report(path)
    root = pictures_root(report, path, moved_to)
    wanted = build_queue(report, sample=sample, seed=seed)
    queue = [question for question in wanted if not need_pictures or _can_be_shown(question, root)]
    warnings = []
    if len(queue) < len(wanted):
        if not any(question.about_verdict for question in queue) and not (queue and root.is_dir()):
            raise UsageError(NO_PICTURES(root=root))
        warnings.append(SOME_PICTURES(root=root, count=len(wanted) - len(queue)))
    if sets.resolve().is_relative_to(root) and not (root / "run.json").exists():
        warnings.append(SETS_INSIDE(sets=sets))

    def record(item: CheckItem, valid: bool, reason: str | None) -> None:
        # Written anywhere but beside the run, a judgement would never be read.
        if not root.is_dir():
            raise UsageError(NO_RUN(root=root))
        record_judgement(root, item, valid=valid, reason=reason, reviewer=reviewer)

    review = Review(
        queue, root=root, sets=sets, reviewer=reviewer, model_version=report.model_version, record_judgement=record
    )
    return review, warnings


def _can_be_shown(question: Question, root: Path) -> bool:
    file = root / (question.item.screenshot or "")
    return not question.about_verdict or os.path.isfile(file)  # noqa: PTH113 (Path.is_file can raise)

"""A stored report to a review of it."""

import os
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Message
from fluency.report.reading import pictures_root, read_report
from fluency.review.queue import Question, build_queue
from fluency.review.session import Review
from fluency.sources.judgements import record_judgement
from fluency.values.items import CheckItem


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
            raise UsageError("review.no-pictures", root=root)
        warnings.append(Message("review.some-pictures", {"root": root, "count": len(wanted) - len(queue)}))
    if sets.resolve().is_relative_to(root) and not (root / "run.json").exists():
        warnings.append(Message("review.sets-inside", {"sets": sets}))

    def record(item: CheckItem, valid: bool, reason: str | None) -> None:
        # Written anywhere but beside the run, a judgement would never be read.
        if not root.is_dir():
            raise UsageError("review.no-run", root=root)
        record_judgement(root, item, valid=valid, reason=reason, reviewer=reviewer)

    review = Review(
        queue, root=root, sets=sets, reviewer=reviewer, model_version=report.model_version, record_judgement=record
    )
    return review, warnings


def _can_be_shown(question: Question, root: Path) -> bool:
    file = root / (question.item.screenshot or "")
    return not question.about_verdict or os.path.isfile(file)  # noqa: PTH113 (Path.is_file can raise)

"""A stored report is opened for review."""

from functools import partial
from pathlib import Path

from fluency.answers.store import load_answers, load_copy
from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.report.reading import pictures_root, read_report
from fluency.review.advice import how_to_count
from fluency.review.queue import Question, build_queue
from fluency.review.session import Review
from fluency.running.keeping import can_keep, keep_turn
from fluency.settings import find_settings, load_settings
from fluency.sources.frames import frame_at
from fluency.values.items import CheckItem

NO_PICTURES = Text(
    "None of the report's pictures is under {root}. If they have moved, name their folder with --root.",
    "{root} 下找不到报告中的任何截图。如果截图已移动，请用 --root 指定所在文件夹。",
)
SOME_PICTURES = Text(
    "Pictures that are no longer under {root} are left out of the queue ({count}).",
    "有 {count} 张截图已不在 {root} 下，未加入复核队列。",
)
NOT_CAUGHT_UP = Text(
    "Earlier answers count only with --sets for now. {error}", "此前的回答暂时只在指定 --sets 时生效。{error}"
)
KEPT = Text("Added to {plan} as the must-pass case {case}.", "已作为必过用例 {case} 加入 {plan}。")
KEPT_BEFORE = Text(
    "{plan} has this turn already, as the must-pass case {case}.", "{plan} 中已有这一轮，即必过用例 {case}。"
)

DEFAULT_SETS = "fluency-sets"


def open_review(
    path: Path,
    *,
    moved_to: Path | None,
    sets: Path | None,
    config: Path | None,
    reviewer: str,
    sample: int,
    seed: int,
    need_pictures: bool,
) -> tuple[Review, list[Message]]:
    """Give the review, and what to warn of before it starts."""
    report = read_report(path)
    root = pictures_root(report, path, moved_to)
    # The answers must count in the next check, which will read the settings that this one read.
    if config is None and report.settings_file and Path(report.settings_file).is_file():
        config = Path(report.settings_file)
    settings = load_settings(config)
    sets = sets or Path(settings.review.sets or DEFAULT_SETS)
    answered = {answer.item for answer in (*load_answers(sets), *load_copy(root))}
    queue = build_queue(report, sample=sample, seed=seed, answered=answered)
    shown = [question for question in queue.questions if not need_pictures or _can_be_shown(question, root)]
    warnings = []
    if missing := len(queue.questions) - len(shown):
        if not any(question.about_verdict for question in shown) and not (shown and root.is_dir()):
            raise UsageError(NO_PICTURES(root=root))
        warnings.append(SOME_PICTURES(root=root, count=missing))
    review = Review(
        report=report,
        questions={question.key: question for question in shown},
        unsampled=queue.unsampled,
        root=root,
        sets=sets,
        advice=how_to_count(sets, settings, find_settings(config)),
        reviewer=reviewer,
        keep=partial(_keep, root) if can_keep(root) else None,
    )
    try:
        review.catch_up()
    except UsageError as error:
        warnings.append(NOT_CAUGHT_UP(error=error.message))
    return review, warnings


def _keep(root: Path, item: CheckItem) -> Message:
    kept = keep_turn(root, item.case or "", item.turn or 1)
    return (KEPT if kept.added else KEPT_BEFORE)(plan=kept.plan, case=kept.case)


def _can_be_shown(question: Question, root: Path) -> bool:
    if not question.about_verdict and question.why != "wrong-page":
        return True
    try:
        path = frame_at(root, question.item.screenshot or "").path
        return path is None or path.stat().st_size > 0
    except (OSError, ValueError):
        return False

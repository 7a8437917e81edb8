"""One person's review of one report."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from fluency.answers.locking import locked
from fluency.answers.sets import Contents, file_page, file_picture, misplaced, read_contents
from fluency.answers.sketches import sketch_of_file
from fluency.answers.store import replace_answers
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.report.pictures import Wanted, read_picture, small_pictures
from fluency.review.queue import Question, pixel_verdict
from fluency.review.standing import Standing, Summary
from fluency.sources.judgements import load_judgements, record_judgements
from fluency.values.answers import Answer, Fault
from fluency.values.frames import UnfitError
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.vision.preview import preview

STALE = Text("This item is not in the review that is running. Reload the page.", "当前复核中没有这一项，请刷新页面。")
BAD_ANSWER = Text("That is not an answer to this question.", "这不是该问题的有效回答。")
PICTURE_GONE = Text(
    "The picture is missing, or is no longer the one that was judged. Run the check again, or use --root.",
    "截图缺失，或已不是检测时的那一张。请重新检测，或用 --root 指定位置。",
)
NO_RUN = Text(
    "The run is no longer at {root}. Name its folder with --root.",
    "{root} 下已没有这次运行的记录，请用 --root 指定所在文件夹。",
)
ANSWERED_ELSEWHERE = Text(
    "You have answered this in another tab, and that answer stands. Answer again to change it.",
    "你已在另一个标签页回答过这一项，现保留那个回答。如需修改，请再回答一次。",
)

PICTURE_WIDTH = 900
SETS_LOCK, RUN_LOCK = ".lock", ".judgements.lock"


class Choice(NamedTuple):
    """The part of an answer that the reviewer gives. With no label, it is no answer."""

    label: str | None
    fault: Fault | None = None
    note: str | None = None


class ChangedElsewhere(UsageError):
    """The page that sent an answer had not seen the one that it would replace."""


@dataclass(frozen=True, kw_only=True)
class Review:
    report: Report
    questions: dict[str, Question]
    unsampled: int
    root: Path
    sets: Path
    sets_count: bool
    """The settings name this folder, so that its answers decide later checks with no flag."""
    reviewer: str

    def standing(self) -> Standing:
        return Standing(self.reviewer, read_contents(self.sets), load_judgements(self.root))

    def summary(self, now: Standing | None = None) -> Summary:
        return (now or self.standing()).summary(self.questions.values(), self.unsampled)

    def picture(self, key: str, at_ms: int | None = None) -> bytes | None:
        """Always drawn anew, so that a file which is no picture is never served."""
        if key not in self.questions:
            return None
        item = self.questions[key].item
        if at_ms is not None:
            frames = small_pictures(self.root, [Wanted(item, PICTURE_WIDTH, 0, at_ms)], 0)
            return next((jpeg for _, jpeg in frames), None) if item.timeline else None
        data = read_picture(self.root, item)
        return preview(data, PICTURE_WIDTH) if data else None

    def answer(self, key: str, choice: Choice, replaces: Choice | None = None) -> None:
        """Save at once. `replaces` is the answer that the reviewer saw, if the caller knows it."""
        question = self.questions.get(key)
        if question is None:
            raise UsageError(STALE())
        if choice.label not in question.labels and not (choice.label is None and question.about_verdict):
            raise UsageError(BAD_ANSWER())
        original, new = self._new_answer(question, choice)
        with locked(self.sets / SETS_LOCK):
            now = self.standing()
            own, old = now.own(question), now.stored(question)
            if replaces is None:
                # The caller may not know of a correction to an identical picture, so that one stays.
                old = [answer for answer in old if answer.key == key]
            elif own and _choice_of(own) not in (replaces, new and _choice_of(new)):
                raise ChangedElsewhere(ANSWERED_ELSEWHERE())
            replace_answers(self.sets, old, new and _in_place_of(own, new))
            contents = read_contents(self.sets, replaced=old)
            for sha256 in {answer.sha256 for answer in (*old, new) if answer and answer.sha256}:
                if question.about_verdict:
                    file_picture(contents, sha256, original)
                elif original:
                    file_page(contents, sha256, original)
            # The answer is safe in the store, and the page tells the reviewer if this failed.
            with suppress(UsageError):
                self._write_judgements(contents)

    def catch_up(self) -> None:
        """Bring the sets and this run's judgements.json in line with the store, as after a merge or a new run."""
        now = self.standing()
        if not misplaced(now.contents) and not now.opinions.unfiled(self._judged_items()):
            return
        stills = {each.item.sha256: each.item for each in self.questions.values() if not each.is_recording}
        with locked(self.sets / SETS_LOCK):
            contents = read_contents(self.sets)
            for sha256 in misplaced(contents):
                file_picture(contents, sha256, read_picture(self.root, stills[sha256]) if sha256 in stills else None)
            self._write_judgements(contents)

    def _judged_items(self) -> list[CheckItem]:
        every = {item.id: item for item in (*self.report.items, *self.report.wrong_pages)}
        return [item for item in every.values() if item.indicator in ("text", "page")]

    def _write_judgements(self, contents: Contents) -> None:
        """So that `score` counts them without --sets."""
        opinions = Standing(self.reviewer, contents, load_judgements(self.root)).opinions
        if entries := opinions.unfiled(self._judged_items()):
            if not self.root.is_dir():
                raise UsageError(NO_RUN(root=self.root))
            # Reviewers with sets of their own may share the run.
            with locked(self.root / RUN_LOCK):
                record_judgements(self.root, entries)

    def _new_answer(self, question: Question, choice: Choice) -> tuple[bytes | None, Answer | None]:
        """The picture to keep a copy of, and the answer."""
        item = question.item
        data, sketch = read_picture(self.root, item) if item.indicator != "text" else None, None
        with suppress(UnfitError):
            sketch = sketch_of_file(data) if data else None
        # One frame does not stand for a recording, so none is kept.
        original = data if sketch and not question.is_recording else None
        if choice.label is None:
            return original, None
        if question.about_verdict and not sketch:
            raise UsageError(PICTURE_GONE())
        return original, Answer(
            key=question.key,
            item=item.id,
            indicator=item.indicator,
            reviewer=self.reviewer,
            at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            label=choice.label,
            fault=choice.fault or question.likely_fault(choice.label),
            note=choice.note,
            why=question.why,
            checker=question.checker,
            hard=item.doubtful or pixel_verdict(item) not in (None, question.checker),
            model_version=self.report.model_version,
            screenshot=item.screenshot,
            sha256=hashlib.sha256(original).hexdigest() if original else item.sha256,
            by_evidence=question.by_evidence,
            wrong_page=item.cause if question.why == "wrong-page" else None,
            query=item.query if item.indicator == "page" else None,
            sketch=sketch if original else None,
        )


def _choice_of(answer: Answer) -> Choice:
    return Choice(answer.label, answer.fault, answer.note)


def _in_place_of(earlier: Answer | None, new: Answer) -> Answer:
    """A later report may no longer show what the checker said, since the earlier answer has overruled it."""
    if earlier is None:
        return new
    if new.checker is None or (earlier.corrects and earlier.label == new.label):
        new = replace(new, checker=earlier.checker, model_version=earlier.model_version)
    cleared = earlier.wrong_page if earlier.label == new.label == "valid" else None
    return replace(new, hard=new.hard or earlier.hard, wrong_page=new.wrong_page or cleared)

"""One person's review of one report."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.report.pictures import read_picture
from fluency.review.agreement import Agreement, agreements
from fluency.review.answers import FAULTS, Answer, Fault, load_answers, save_answers
from fluency.review.queue import Question, pixel_verdict
from fluency.review.sets import file_picture, place, set_sizes
from fluency.values.items import CheckItem
from fluency.vision.preview import preview

STALE = Text("This item is not in the review that is running. Reload the page.", "当前复核中没有这一项，请刷新页面。")
BAD_ANSWER = Text("That is not an answer to this question.", "这不是该问题的有效回答。")
PICTURE_GONE = Text(
    "The picture is missing, or is no longer the one that was judged. Run the check again, or use --root.",
    "截图缺失，或已不是检测时的那一张。请重新检测，或用 --root 指定位置。",
)


PICTURE_WIDTH = 900

RecordJudgement = Callable[[CheckItem, bool, str | None], None]
"""Keeps a person's answer on a text or page item, with its reason, where `score` finds it."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    schema_version: int = 1
    reviewer: str
    queued: int
    answered: int
    sets: dict[str, int]
    faults: dict[str, int]
    agreement: list[Agreement]


class Review:
    def __init__(
        self,
        queue: Sequence[Question],
        *,
        root: Path,
        sets: Path,
        reviewer: str,
        model_version: str,
        record_judgement: RecordJudgement,
    ) -> None:
        self.questions = {question.key: question for question in queue}
        self.root, self.sets, self.reviewer = root, sets, reviewer
        self._model_version = model_version
        self._record_judgement = record_judgement
        self._lock = Lock()
        self._answers = load_answers(sets)

    def own_answers(self) -> dict[str, Answer]:
        return {a.key: a for a in self._answers if a.reviewer == self.reviewer and a.key in self.questions}

    def place_of(self, answer: Answer) -> tuple[str, str] | None:
        return place(self._about(answer.sha256)) if answer.sha256 else None

    def picture(self, key: str) -> bytes | None:
        """Always drawn anew, so that a file which is no picture is never served."""
        data = read_picture(self.root, self.questions[key].item) if key in self.questions else None
        return preview(data, PICTURE_WIDTH) if data else None

    def answer(self, key: str, label: str | None, fault: Fault | None = None, note: str | None = None) -> None:
        """Save at once, replacing this reviewer's earlier answer. No label takes a verdict's answer back."""
        question = self.questions.get(key)
        if question is None:
            raise UsageError(STALE())
        if label not in question.labels and not (label is None and question.about_verdict):
            raise UsageError(BAD_ANSWER())
        item = question.item
        data = read_picture(self.root, item) if question.about_verdict else None
        if question.about_verdict and not (data and preview(data, 32)):
            raise UsageError(PICTURE_GONE())
        sha256 = hashlib.sha256(data).hexdigest() if data else None
        with self._lock:
            if not question.about_verdict:
                self._record_judgement(item, label == "valid", note)
            # Read again: another reviewer, or another tab, may have answered since.
            answers = [a for a in load_answers(self.sets) if (a.key, a.reviewer) != (key, self.reviewer)]
            if label is not None:
                answers.append(self._new_answer(question, label, fault, note, sha256))
            save_answers(self.sets, self.reviewer, answers)
            self._answers = answers
            if data and sha256:
                file_picture(self.sets, item.screenshot or item.id, data, sha256, place(self._about(sha256)))

    def summary(self) -> Summary:
        faults = Counter(answer.fault for answer in self._answers)
        return Summary(
            reviewer=self.reviewer,
            queued=len(self.questions),
            answered=len(self.own_answers()),
            sets=set_sizes(self.sets),
            faults={fault: faults[fault] for fault in FAULTS},
            agreement=agreements(self._answers),
        )

    def _about(self, sha256: str) -> list[Answer]:
        return [answer for answer in self._answers if answer.sha256 == sha256]

    def _new_answer(
        self, question: Question, label: str, fault: Fault | None, note: str | None, sha256: str | None
    ) -> Answer:
        item = question.item
        if fault is None and question.about_verdict:
            fault = "checker" if label != question.checker else "page" if item.status == "failed" else None
        return Answer(
            key=question.key,
            item=item.id,
            indicator=item.indicator,
            reviewer=self.reviewer,
            at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            label=label,
            fault=fault,
            note=note,
            why=question.why,
            checker=question.checker,
            hard=item.doubtful or pixel_verdict(item) not in (None, question.checker),
            model_version=self._model_version,
            screenshot=item.screenshot,
            sha256=sha256,
        )

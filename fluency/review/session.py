"""One person reviews one report. Other reviewers write to the same folder, so it is read again for each request."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fluency.answers.sets import Contents, file_page, file_picture, misplaced, read_contents
from fluency.answers.sketches import sketch_of_file
from fluency.answers.store import by_key, load_copy, locked, replace_answers, update_copy
from fluency.answers.votes import standing
from fluency.errors import UsageError
from fluency.messages import Message, Text
from fluency.report.pictures import Wanted, read_picture, small_pictures
from fluency.review import texts
from fluency.review.advice import Advice
from fluency.review.queue import Question, pixel_verdict
from fluency.values.answers import Answer, Fault, answer_key
from fluency.values.frames import UnfitError
from fluency.values.items import CheckItem
from fluency.values.redaction import redacted
from fluency.values.report import Report

STALE = Text("This item is not in the review that is running. Reload the page.", "当前复核中没有这一项，请刷新页面。")
BAD_ANSWER = Text("That is not an answer to this question.", "这不是该问题的有效回答。")
NO_RUN = Text(
    "The run is no longer at {root}. Name its folder with --root.",
    "{root} 下已没有这次运行的记录，请用 --root 指定所在文件夹。",
)
ANSWERED_ELSEWHERE = Text(
    "You have answered this in another tab, and that answer stands. Answer again to change it.",
    "你已在另一个标签页回答过这一项，现保留那个回答。如需修改，请再回答一次。",
)

PICTURE_WIDTH = 900
LOCK = ".lock"


class Choice(NamedTuple):
    """This is the part of an answer that the reviewer gives. With no label, it is no answer."""

    label: str | None
    fault: Fault | None = None
    note: str | None = None


class ChangedElsewhere(UsageError):
    """The page that sent an answer had not seen the one that it would replace."""


class Standing:
    """This is where a review stands at one moment."""

    def __init__(self, reviewer: str, contents: Contents, copied: list[Answer]) -> None:
        self.reviewer, self.contents, self.copied = reviewer, contents, frozenset(copied)
        self.judgements = by_key(copied, contents.answers)
        self._own = {answer.key: answer for answer in contents.answers if answer.reviewer == reviewer}

    def stored(self, question: Question) -> list[Answer]:
        """Give the reviewer's answers in the store, on this item and on others that show the very same picture."""
        on_picture = self.contents.on_picture.get(question.subject, ())
        found = [each for each in on_picture if (each.reviewer, each.subject) == (self.reviewer, question.subject)]
        on_item = self._own.get(question.key)
        return [*found, on_item] if on_item and on_item not in found else found

    def own(self, question: Question) -> Answer | None:
        said = standing(self.stored(question)) if question.about_verdict else self.judgements.get(question.key, ())
        return next((answer for answer in said if answer.reviewer == self.reviewer), None)

    def uncopied(self, item: CheckItem) -> list[Answer]:
        """Give the answers on this item that the run's own copy lacks."""
        return [answer for answer in self.judgements.get(answer_key(item), ()) if answer not in self.copied]


@dataclass(frozen=True, kw_only=True)
class Review:
    report: Report
    questions: dict[str, Question]
    unsampled: int
    root: Path
    sets: Path
    reviewer: str
    advice: Advice
    keep: Callable[[CheckItem], Message] | None = None
    """It adds an item's turn to the team's plan, where the run came from one."""

    @cached_property
    def _judged_items(self) -> list[CheckItem]:
        return [item for item in (*self.report.items, *self.report.wrong_pages) if item.indicator in ("text", "page")]

    def standing(self, replaced: list[Answer] | None = None) -> Standing:
        contents = read_contents(self.sets, replaced or ())
        return Standing(self.reviewer, contents, load_copy(self.root, self._judged_items))

    def question(self, key: str) -> Question:
        if key not in self.questions:
            raise UsageError(STALE())
        return self.questions[key]

    def picture(self, key: str, at_ms: int | None = None) -> bytes | None:
        """It is always drawn anew, so that a file which is no picture is never served."""
        item = self.questions[key].item if key in self.questions else None
        if item is None or (at_ms is not None and not item.timeline):
            return None
        wanted = Wanted(item, PICTURE_WIDTH, 0, item.moment_ms if at_ms is None else at_ms)
        return next((jpeg for _, jpeg in small_pictures(self.root, [wanted], 0)), None)

    def answer(self, key: str, choice: Choice, replaces: Choice | None = None) -> None:
        """Save at once. `replaces` is the answer that the reviewer saw, if the caller knows it."""
        question = self.question(key)
        if choice.label not in question.labels and not (choice.label is None and question.about_verdict):
            raise UsageError(BAD_ANSWER())
        original, new = self._new_answer(question, choice)
        with locked(self.sets / LOCK):
            now = self.standing()
            own, old = now.own(question), now.stored(question)
            if replaces is None:
                # The caller may not know of a correction to an identical picture, so that one stays.
                old = [answer for answer in old if answer.key == key]
            elif own and _choice_of(own) not in (
                replaces._replace(note=redacted(replaces.note)),
                new and _choice_of(new),
            ):
                raise ChangedElsewhere(ANSWERED_ELSEWHERE())
            new = new and _in_place_of(own, new)
            if new and new.fault == "checker" and new.label == new.checker:
                raise UsageError(texts.ASK_VERDICT())
            replace_answers(self.sets, old, new)
            now = self.standing(replaced=old)
            for picture in {answer.sha256 for answer in (*old, new) if answer and answer.sha256}:
                if question.about_verdict:
                    file_picture(now.contents, picture, original)
                elif original:
                    file_page(now.contents, picture, original)
            # The answer is safe in the store, and the page tells the reviewer if this failed.
            with suppress(UsageError):
                self._copy_to_run(now)

    def catch_up(self) -> None:
        """Bring the sets and the run's copy in line with the store, as after a merge or a new run."""
        now = self.standing()
        if misplaced(now.contents):
            stills = {each.item.sha256: each.item for each in self.questions.values() if not each.is_recording}
            with locked(self.sets / LOCK):
                now = self.standing()
                for picture in misplaced(now.contents):
                    original = read_picture(self.root, stills[picture]) if picture in stills else None
                    file_picture(now.contents, picture, original)
        self._copy_to_run(now)

    def _copy_to_run(self, now: Standing) -> None:
        if answers := [answer for item in self._judged_items for answer in now.uncopied(item)]:
            if not self.root.is_dir():
                raise UsageError(NO_RUN(root=self.root))
            update_copy(self.root, self._judged_items, answers)

    def _new_answer(self, question: Question, choice: Choice) -> tuple[bytes | None, Answer | None]:
        """Give the picture to keep a copy of, and the answer."""
        item = question.item
        data, sketch = read_picture(self.root, item) if question.has_picture else None, None
        with suppress(UnfitError):
            sketch = sketch_of_file(data) if data else None
        # One frame does not stand for a recording, so none is kept.
        original = data if sketch and not question.is_recording else None
        if choice.label is None:
            return original, None
        if question.has_picture and not sketch:
            raise UsageError(texts.PICTURE_GONE())
        return original, Answer(
            key=question.key,
            item=item.id,
            indicator=item.indicator,
            reviewer=self.reviewer,
            at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            label=choice.label,
            fault=choice.fault or question.likely_fault(choice.label),
            note=redacted(choice.note),
            why=question.why,
            checker=question.checker,
            hard=item.doubtful or question.why == "undecided" or pixel_verdict(item) not in (None, question.checker),
            model_version=self.report.model_version,
            screenshot=redacted(item.screenshot),
            sha256=sha256(original).hexdigest() if original else item.sha256,
            by_evidence=question.by_evidence,
            wrong_page=item.cause if question.why == "wrong-page" else None,
            query=redacted(item.query) if item.indicator == "page" else None,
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
    cleared = earlier.wrong_page if earlier.valid and new.valid else None
    return replace(new, hard=new.hard or earlier.hard, wrong_page=new.wrong_page or cleared)

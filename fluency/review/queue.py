"""The queue says which items a person is asked about, and why."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from fluency.report.listing import overruled_by_person, was_undecided
from fluency.values.answers import VALIDITY, answer_key
from fluency.values.causes import LABELS
from fluency.values.items import NO_PAGE_CAUSES, CheckItem
from fluency.values.report import Report

Why = Literal["undecided", "failure", "wrong-page", "doubtful", "pending", "sample", "decided"]
EARLIER_TURNS = 3
_RELEVANCE = ("text", "page")
# No page was opened, so there is none for a person to call right.
_FACTS = (*NO_PAGE_CAUSES, "missing-page")


@dataclass(frozen=True)
class Question:
    item: CheckItem
    why: Why
    checker: str | None
    """This is the machine's own answer, where it gave one."""
    earlier: tuple[CheckItem, ...] = ()
    """A follow-up such as 「就要这个」 cannot be judged without the case's earlier turns."""

    @property
    def key(self) -> str:
        return answer_key(self.item)

    @property
    def subject(self) -> str:
        """It equals the `subject` of an answer to this question."""
        return self.item.sha256 if self.about_verdict and self.item.sha256 and not self.by_evidence else self.key

    @property
    def about_verdict(self) -> bool:
        return self.item.indicator == "fluency"

    @property
    def is_recording(self) -> bool:
        return self.item.moment_ms is not None

    @property
    def by_evidence(self) -> bool:
        """The driver's evidence failed it, with a fault that the picture alone does not show."""
        return self.about_verdict and pixel_verdict(self.item) not in (None, self.item.verdict)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS if self.about_verdict else VALIDITY

    @property
    def proposal(self) -> str | None:
        """This label is selected at first. Where a person has overruled the checker, confirming keeps that."""
        return None if self.why == "undecided" else (self.about_verdict and self.item.verdict) or self.checker

    def likely_fault(self, label: str) -> Literal["page", "checker"] | None:
        if not self.about_verdict:
            return None
        if self.checker not in (None, label):
            return "checker"
        return "page" if label != "ok" or self.by_evidence else None

    @property
    def has_picture(self) -> bool:
        return bool(self.item.screenshot) and self.item.indicator != "text"


@dataclass(frozen=True)
class Queue:
    questions: list[Question]
    unsampled: int
    """The sample left out this many passes."""


def build_queue(report: Report, *, sample: int, seed: int, answered: Collection[str] = ()) -> Queue:
    """Only the sample of passes can find a missed fault. `answered` are the ids of items that were reviewed before."""
    wrong = {item.id for item in report.wrong_pages}
    items = [item for item in report.items if item.id not in wrong]
    judged = [item for item in items if _checker(item, report)]
    passes = [item for item in judged if item.status == "passed" and not overruled_by_person(item)]
    sure = [item for item in passes if not item.doubtful]
    # Ordering by a hash draws the same sample on every machine and Python version.
    sure.sort(key=lambda item: hashlib.sha256(json.dumps([seed, item.id]).encode()).digest())
    pending = [item for item in items if item.indicator in _RELEVANCE and item.status == "pending"]
    groups: dict[Why, list[CheckItem]] = {
        "undecided": [item for item in items if item.cause == "undecided" and item.indicator == "fluency"],
        "failure": [item for item in judged if item.status == "failed"],
        "wrong-page": [item for item in report.wrong_pages if item.cause not in _FACTS and item.screenshot],
        "doubtful": [item for item in passes if item.doubtful],
        "pending": sorted(pending, key=lambda item: not shows_no_fact(item)),
        "sample": sure[:sample],
    }
    queued = {item.id for group in groups.values() for item in group}
    groups["decided"] = [item for item in items if item.id not in queued and _can_be_changed(item, answered)]
    turns = {(item.case, item.turn): item for item in report.items if item.indicator == "text"}

    def question(item: CheckItem, why: Why) -> Question:
        numbers = range(1, item.turn or 1)[-EARLIER_TURNS:] if item.indicator in _RELEVANCE else ()
        earlier = tuple(turns[item.case, number] for number in numbers if (item.case, number) in turns)
        return Question(item, why, "invalid" if why == "wrong-page" else _checker(item, report), earlier)

    questions = [question(item, why) for why, group in groups.items() for item in group]
    asked = {question.item.id for question in questions}
    return Queue(questions, sum(item.id not in asked for item in sure))


def shows_no_fact(item: CheckItem) -> bool:
    """The page shows none of the reply's names, numbers and prices."""
    return bool(item.reply_facts and item.reply_facts.missing and not item.reply_facts.shown)


def pixel_verdict(item: CheckItem) -> str | None:
    """Say what the picture alone gave, where the driver's evidence had the last word."""
    pixels = item.evidence.get("pixels")
    return pixels["verdict"] if isinstance(pixels, dict) and pixels.get("verdict") in LABELS else None


def _checker(item: CheckItem, report: Report) -> str | None:
    if item.indicator == "fluency" and item.screenshot and not was_undecided(item):
        # A failure such as one that the rig reported has no verdict, but its picture has.
        own = item.overruled.verdict if item.overruled and item.overruled.person else item.verdict
        return own or pixel_verdict(item)
    model = report.scorecard and report.scorecard.judge_model
    if item.indicator in _RELEVANCE and item.judged_by is not None and item.judged_by == model:
        return {"passed": "valid", "failed": "invalid"}.get(item.status)
    return None


def _can_be_changed(item: CheckItem, answered: Collection[str]) -> bool:
    if item.indicator == "fluency":
        return bool(item.screenshot) and overruled_by_person(item)
    return item.indicator in _RELEVANCE and item.judged_by is not None and item.id in answered

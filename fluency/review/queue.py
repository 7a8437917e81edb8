"""Which items a person is asked about, and why."""

import hashlib
import json
from dataclasses import dataclass
from typing import Literal

from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.verdict import LABELS

Why = Literal["failure", "doubtful", "pending", "sample"]
JUDGEMENTS = ("valid", "invalid")


@dataclass(frozen=True)
class Question:
    item: CheckItem
    why: Why

    @property
    def key(self) -> str:
        """The item and what it shows. An answer holds in a later report for as long as both are the same."""
        item = self.item
        words = [] if self.about_verdict else [item.query, item.reply]
        picture = None if item.indicator == "text" else item.sha256
        return hashlib.sha256(json.dumps([item.id, picture, *words]).encode()).hexdigest()[:24]

    @property
    def about_verdict(self) -> bool:
        return self.item.indicator == "fluency"

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS if self.about_verdict else JUDGEMENTS

    @property
    def checker(self) -> str | None:
        """The machine's own answer, where it gave one."""
        if self.about_verdict:
            return self.item.verdict
        return {"passed": "valid", "failed": "invalid"}.get(self.item.status)


def build_queue(report: Report, *, sample: int, seed: int) -> list[Question]:
    """Failures, doubtful verdicts, what awaits a judgement, then a sample of passes: only that finds a missed fault."""
    judged = [item for item in report.items if _judged_by_machine(item, report)]
    passes = [item for item in judged if item.status == "passed"]
    sure = [item for item in passes if not item.doubtful]
    # Ordering by a hash draws the same sample on every machine and Python version.
    sure.sort(key=lambda item: hashlib.sha256(json.dumps([seed, item.id]).encode()).digest())
    return [
        *(Question(item, "failure") for item in judged if item.status == "failed"),
        *(Question(item, "doubtful") for item in passes if item.doubtful),
        *(Question(item, "pending") for item in report.items if _awaits_a_person(item)),
        *(Question(item, "sample") for item in sure[:sample]),
    ]


def _judged_by_machine(item: CheckItem, report: Report) -> bool:
    if item.indicator == "fluency":
        return bool(item.screenshot and item.verdict)
    model = report.scorecard and report.scorecard.judge_model
    return item.indicator in ("text", "page") and item.judged_by is not None and item.judged_by == model


def _awaits_a_person(item: CheckItem) -> bool:
    return item.indicator in ("text", "page") and item.status == "pending"

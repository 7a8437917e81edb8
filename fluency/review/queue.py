"""Which items a person is asked about, and why."""

import hashlib
import json
from dataclasses import dataclass
from typing import Literal

from fluency.values.causes import LABELS
from fluency.values.items import CheckItem
from fluency.values.report import Report

Why = Literal["failure", "doubtful", "pending", "sample"]
JUDGEMENTS = ("valid", "invalid")
EARLIER_TURNS = 3
_RELEVANCE = ("text", "page")


@dataclass(frozen=True)
class Question:
    item: CheckItem
    why: Why
    earlier: tuple[CheckItem, ...] = ()
    """The case's earlier turns, without which a follow-up such as 「就要这个」 cannot be judged."""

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
            # A failure such as a card that never came has no verdict, but its picture has.
            return self.item.verdict or pixel_verdict(self.item)
        return {"passed": "valid", "failed": "invalid"}.get(self.item.status)


def build_queue(report: Report, *, sample: int, seed: int) -> list[Question]:
    """Failures, doubtful verdicts, what awaits a judgement, then a sample of passes: only that finds a missed fault."""
    judged = [item for item in report.items if _judged_by_machine(item, report)]
    passes = [item for item in judged if item.status == "passed"]
    sure = [item for item in passes if not item.doubtful]
    # Ordering by a hash draws the same sample on every machine and Python version.
    sure.sort(key=lambda item: hashlib.sha256(json.dumps([seed, item.id]).encode()).digest())
    groups: dict[Why, list[CheckItem]] = {
        "failure": [item for item in judged if item.status == "failed"],
        "doubtful": [item for item in passes if item.doubtful],
        "pending": [item for item in report.items if item.indicator in _RELEVANCE and item.status == "pending"],
        "sample": sure[:sample],
    }
    turns = {(item.case, item.turn): item for item in report.items if item.indicator == "text"}

    def earlier(item: CheckItem) -> tuple[CheckItem, ...]:
        numbers = range(1, item.turn or 1)[-EARLIER_TURNS:] if item.indicator in _RELEVANCE else ()
        return tuple(turns[item.case, number] for number in numbers if (item.case, number) in turns)

    return [Question(item, why, earlier(item)) for why, items in groups.items() for item in items]


def pixel_verdict(item: CheckItem) -> str | None:
    """What the picture alone gave, where the capture's evidence overruled it."""
    pixels = item.evidence.get("pixels")
    return pixels["verdict"] if isinstance(pixels, dict) and pixels.get("verdict") in LABELS else None


def _judged_by_machine(item: CheckItem, report: Report) -> bool:
    if item.indicator == "fluency":
        return bool(item.screenshot and (item.verdict or pixel_verdict(item)))
    model = report.scorecard and report.scorecard.judge_model
    return item.indicator in _RELEVANCE and item.judged_by is not None and item.judged_by == model

"""A review's progress and figures are worded here, for its page and for the terminal."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fluency.messages import Lang, Message, Text, worded
from fluency.report.lines import Line, columns, section
from fluency.review import texts
from fluency.review.agreement import Agreement, agreements
from fluency.review.session import Review, Standing
from fluency.values.answers import FAULTS
from fluency.values.text import printable

SETS = Text(
    "Sets: golden {golden}, mistakes {mistakes}, challenge {challenge}",
    "标注集：黄金集 {golden}，错题集 {mistakes}，挑战集 {challenge}",
)
FAULT_COUNTS = Text(
    "Faults: page {page}, capture {capture}, checker {checker}",
    "归因：页面 {page}，截图采集 {capture}，检测器 {checker}",
)
PROGRESS = Text("{name} has answered {done} of {total}.", "{name} 已复核 {done} / {total} 项。")
CHECKER = Text("the checker", "检测器")
UNDEFINED = Text("undefined", "无法计算")
PAIRS = {
    "verdicts": Text("{one} and {other}", "{one} 与 {other}"),
    "relevance": Text("{one} and {other}, on relevance", "{one} 与 {other}（有效性）"),
}


@dataclass(frozen=True, kw_only=True)
class Summary:
    schema_version: int = 1
    reviewer: str
    queued: int
    answered: int
    unsampled: int
    """The sample left out this many passes."""
    sets: dict[str, int]
    faults: dict[str, int]
    agreement: list[Agreement]


def summary_of(review: Review, now: Standing | None = None) -> Summary:
    now = now or review.standing()
    faults = Counter(answer.fault for answer in now.contents.answers)
    return Summary(
        reviewer=review.reviewer,
        queued=len(review.questions),
        answered=sum(now.own(question) is not None for question in review.questions.values()),
        unsampled=review.unsampled,
        sets=now.contents.sizes(),
        faults={fault: faults[fault] for fault in FAULTS},
        agreement=agreements(now.contents.answers),
    )


def figures(summary: Summary) -> dict[str, Any]:
    return {
        "sets": SETS(**summary.sets),
        "faults": FAULT_COUNTS(**summary.faults),
        "agreement": [_agreement(each) for each in summary.agreement],
    }


def summary_lines(review: Review, lang: Lang) -> list[Line]:
    summary = summary_of(review)
    said = figures(summary)
    table = worded([[heading() for heading in texts.AGREEMENT_HEADINGS], *said["agreement"]], lang)
    advice = [*review.advice.sentences, *(f"  {line}" for line in review.advice.lines)]
    lines = [
        *section(texts.AGREEMENT(), columns(table) if summary.agreement else ()),
        Line(said["sets"]),
        Line(said["faults"]),
        *(Line(line) for line in advice if summary.answered),
        *([Line(unsampled(review))] if summary.unsampled else []),
        Line(PROGRESS(name=summary.reviewer, done=summary.answered, total=summary.queued), "bold"),
    ]
    return worded(lines, lang)


def unsampled(review: Review) -> Message:
    return texts.UNSAMPLED(count=review.unsampled) if review.unsampled else texts.ALL_SAMPLED()


def _agreement(each: Agreement) -> list[str]:
    pair = PAIRS[each.about](
        one=printable(each.reviewer), other=CHECKER() if each.other is None else printable(each.other)
    )
    return [pair, f"{each.agreed} / {each.items}", UNDEFINED() if each.kappa is None else f"{each.kappa:.2f}"]

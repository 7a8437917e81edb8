"""A review's progress and figures in words, for its page and for the terminal."""

import json

from fluency.messages import Lang, Message, Text, worded
from fluency.messages.shell import shell_word
from fluency.report.terminal import Line, columns, section
from fluency.review import texts
from fluency.review.agreement import Agreement
from fluency.review.session import Review
from fluency.review.standing import Summary
from fluency.values.text import printable

SETS = Text(
    "Sets: golden {golden}, mistakes {mistakes}, challenge {challenge}",
    "标注集：黄金集 {golden}，错题集 {mistakes}，挑战集 {challenge}",
)
FAULTS = Text(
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


def figures(summary: Summary, lang: Lang) -> dict[str, object]:
    return {
        "sets": SETS(**summary.sets).text(lang),
        "faults": FAULTS(**summary.faults).text(lang),
        "agreement": [_agreement(each, lang) for each in summary.agreement],
    }


def summary_lines(review: Review, lang: Lang) -> list[Line]:
    summary = review.summary()
    rows = [_agreement(each, lang) for each in summary.agreement]
    headings = [heading().text(lang) for heading in texts.AGREEMENT_HEADINGS.values()]
    advice, setting = how_to_count(review)
    return [
        *section(texts.AGREEMENT().text(lang), [Line(f"  {row}") for row in columns([headings, *rows]) if rows]),
        Line(SETS(**summary.sets).text(lang)),
        Line(FAULTS(**summary.faults).text(lang)),
        *([Line(advice.text(lang)), *(Line(f"  {line}") for line in setting)] if summary.answered else []),
        *([Line(unsampled(review).text(lang))] if summary.unsampled else []),
        Line(PROGRESS(name=summary.reviewer, done=summary.answered, total=summary.queued).text(lang), "bold"),
    ]


def unsampled(review: Review) -> Message:
    return texts.UNSAMPLED(count=review.unsampled) if review.unsampled else texts.ALL_SAMPLED()


def how_to_count(review: Review) -> tuple[Message, list[str]]:
    """The advice, and the lines of the setting if that is still to be written."""
    folder = review.sets.as_posix()
    if review.sets_count:
        return texts.THEY_COUNT(sets=folder), []
    setting = ["[review]", f"sets = {json.dumps(folder, ensure_ascii=False)}"]
    return texts.TO_MAKE_THEM_COUNT(sets=shell_word(folder)), setting


def _agreement(each: Agreement, lang: Lang) -> list[str]:
    pair = PAIRS[each.about](one=each.reviewer, other=CHECKER() if each.other is None else each.other)
    kappa = UNDEFINED() if each.kappa is None else f"{each.kappa:.2f}"
    return [printable(pair.text(lang)), f"{each.agreed} / {each.items}", worded(kappa, lang)]

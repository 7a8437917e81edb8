"""People's answers come from a review, a labelled picture or a sheet's column."""

from collections.abc import Iterator
from dataclasses import replace

from fluency.answers.matching import answers_for
from fluency.answers.votes import Agreed
from fluency.checks.details import aside
from fluency.checks.flatness import has_only_stray_marks
from fluency.messages import Text, common
from fluency.values.causes import LABELS, Cause, Finding
from fluency.values.frames import UnfitError
from fluency.vision.observation import Observation

MARKED_OK = Cause(
    "ok",
    "ok",
    name=Text("Usable", "页面可用"),
    reason=Text("{who} marked {what} as usable{note}.", "{who} 已将{what}标记为可用{note}。"),
)
MARKED_FAULT = Cause(
    "marked-fault",
    "failed",
    name=Text("Marked by a person", "人工标记的问题"),
    reason=Text("{who} marked {what} as {verdict}{note}.", "{who} 已将{what}标记为“{verdict}”{note}。"),
    advice=Text(
        "Mend the page. If it is good after all, change the answer in fluency review, or where it was given.",
        "请修复该页面。若页面其实没有问题，请在 fluency review 或原先标记的地方修改回答。",
    ),
    defers_to=("blocked", "blank", "black"),
)
MARKED_RIGHT = Cause(
    "marked-right",
    "right-page",
    name=Text("The right page", "页面正确"),
    reason=Text(
        "{who} marked {what} as the right page, against the checker ({cause}).",
        "{who} 已将{what}标记为正确页面，推翻了检测结果（{cause}）。",
    ),
)
DISPUTED = Cause(
    "disputed",
    "warning",
    name=Text("Disputed", "意见不一"),
    reason=Text(
        "Reviewers are evenly split on this picture, so their answers do not count.",
        "复核人对这张截图的意见各半，其结果暂不计入。",
    ),
)
NOT_BELIEVED = Cause(
    "passed-while-empty",
    "warning",
    name=Text("Passed, but empty", "标为通过的空白页"),
    reason=Text(
        "The sheet passes a page that has nothing on it, so that cell does not count.",
        "表格把一个空白页面标为通过，该单元格不计入。",
    ),
)
THIS_PICTURE = Text("this picture", "这张截图")
SAME_PAGE = Text("the same page in {file}", "{file} 中的同一页面")
IN_SHEET = Text("this turn in the sheet", "表格中的这一轮")
SOMEONE = Text("A person", "复核人")
FAILED = Text("failed", "未通过")

UNNAMED = "person"
"""A report stores this where nobody signed."""
MARKS = {label: replace(MARKED_FAULT, effect=label, defers_to=(label,)) for label in LABELS} | {"ok": MARKED_OK}


def person(seen: Observation) -> Iterator[Finding]:
    """An answer on this very picture comes first, then the sheet's, then one on an earlier capture."""
    try:
        answers = answers_for(seen)
    except UnfitError:
        # A fault in the sheet counts even where the turn left no picture.
        answers = []
    yield from (_cleared(agreed) for agreed in answers if agreed.wrong_page)
    agreed = next((agreed for agreed in answers if not agreed.wrong_page), None)
    if seen.turn.person_verdict and not (agreed and agreed.label and not agreed.earlier):
        yield _in_sheet(seen.turn.person_verdict, seen)
    elif agreed and agreed.label:
        yield _marked(agreed.label, _what(agreed), agreed.names, agreed.note)
    elif agreed:
        yield DISPUTED(witness="person")


def _in_sheet(said: str, seen: Observation) -> Finding:
    # 通过 is often filled down a whole column, by someone who did not look.
    if said == "ok" and (seen.histogram.flat or has_only_stray_marks(seen)):
        return NOT_BELIEVED(witness="person")
    return _marked(said, IN_SHEET())


def _marked(said: str, what: str, names: str | None = None, note: str | None = None) -> Finding:
    label = next((label for label in LABELS if label == said), None)
    cause, verdict = (MARKS[label], common.VERDICTS[label]) if label else (MARKED_FAULT, FAILED)
    finding = cause(witness="person", who=names or SOMEONE(), what=what, verdict=verdict(), note=aside(note))
    return replace(finding, person=names or UNNAMED)


def _cleared(agreed: Agreed) -> Finding:
    """The answer clears only the cause that it was given on, since a page may go wrong in a new way."""
    cause = replace(MARKED_RIGHT, only_over=(agreed.wrong_page or "",))
    finding = cause(witness="person", who=agreed.names or SOMEONE(), what=_what(agreed), cause=agreed.wrong_page)
    return replace(finding, person=agreed.names or UNNAMED)


def _what(agreed: Agreed) -> str:
    return SAME_PAGE(file=agreed.earlier) if agreed.earlier else THIS_PICTURE()

"""People's answers, which overrule pixels and words: from a review, a labelled picture or a sheet's column."""

from dataclasses import replace
from functools import partial

from fluency.answers.matching import candidates, on_same_page
from fluency.answers.votes import Majority, majority
from fluency.checks.details import aside
from fluency.messages import Text, common
from fluency.values.answers import Answer
from fluency.values.causes import LABELS, Cause, Ruling
from fluency.values.verdict import Verdict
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
)
MARKED_RIGHT = Cause(
    "marked-right",
    "right-page",
    name=Text("The right page", "页面正确"),
    reason=Text(
        "{who} marked {what} as the right page, against the checker: {cause}.",
        "{who} 已将{what}标记为正确页面，推翻了检测结果：{cause}。",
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
THIS_PICTURE = Text("this picture", "这张截图")
SAME_PAGE = Text("the same page in {file}", "{file} 中的同一页面")
IN_SHEET = Text("this turn in the sheet", "表格中的这一轮")
SOMEONE = Text("A person", "复核人")
FAILED = Text("failed", "未通过")

UNNAMED = "person"
"""What a report stores where nobody signed."""
MARKS = {label: replace(MARKED_FAULT, verdict=label) for label in LABELS} | {"ok": MARKED_OK}


def person(seen: Observation, so_far: Verdict) -> Ruling | None:
    """An answer on this very picture comes first, then the sheet's, then one on an earlier capture."""
    in_sheet = seen.turn.person_verdict
    if not so_far.evaluated:
        # A person may have seen a fault that left no picture. But nothing passes unseen.
        return _marked(in_sheet, IN_SHEET(), so_far) if in_sheet and in_sheet != "ok" else None
    counts = partial(_decides_verdict, so_far=so_far)
    on_picture = list(filter(counts, _on_this_picture(seen)))
    if agreed := majority(on_picture):
        return _marked(agreed.label, THIS_PICTURE(), so_far, agreed)
    if in_sheet:
        return _marked(in_sheet, IN_SHEET(), so_far)
    if on_picture:
        return DISPUTED()
    found = candidates(seen, counts)
    may_matter = so_far.ruling.doubtful or any(answer.label != so_far.label for _, said in found for answer in said)
    agreed = majority(on_same_page(seen, found)) if may_matter else None
    return _marked(agreed.label, _same_page(agreed), so_far, agreed) if agreed else None


def person_on_page(seen: Observation, so_far: Verdict) -> Ruling | None:
    """A page that is right for one query may be wrong for another, or wrong in a new way."""
    if so_far.wrong_page is None:
        return None
    cause = so_far.wrong_page.cause

    def counts(answer: Answer) -> bool:
        is_about_it = answer.wrong_page == cause.code or answer.label == "invalid"
        return answer.indicator == "page" and answer.query == seen.turn.query and is_about_it

    on_picture = list(filter(counts, _on_this_picture(seen)))
    agreed = majority(on_picture or on_same_page(seen, candidates(seen, counts)))
    if agreed is None or agreed.label != "valid":
        return None
    what = THIS_PICTURE() if on_picture else _same_page(agreed)
    ruling = MARKED_RIGHT(who=agreed.names or SOMEONE(), what=what, cause=cause.name())
    return replace(ruling, person=agreed.names or UNNAMED)


def _on_this_picture(seen: Observation) -> tuple[Answer, ...]:
    stored = seen.options.sets.on_picture
    return stored.get(seen.sha256 or "", ()) if stored else ()


def _decides_verdict(answer: Answer, so_far: Verdict) -> bool:
    """A fault that only the driver saw leaves the same picture once it is mended, so an answer on it must not last."""
    if not answer.about_verdict or answer.label not in LABELS or answer.by_evidence:
        return False
    # The first format records such a fault and a doubtful one alike. Only the doubtful one is still doubtful.
    is_unclear = answer.by_evidence is None and answer.hard and answer.label == answer.checker != "ok"
    return not is_unclear or so_far.ruling.doubtful


def _same_page(agreed: Majority) -> str:
    latest = agreed.answers[-1]
    return SAME_PAGE(file=latest.screenshot or latest.item)


def _marked(said: str, what: str, so_far: Verdict, agreed: Majority | None = None) -> Ruling | None:
    """Where the checker said the same, its own cause and advice stay, and only its doubt goes."""
    names, note = (agreed.names, agreed.note) if agreed else (None, None)
    label = next((label for label in LABELS if label == said), None)
    confirms = so_far.label == label if label else so_far.label not in (None, "ok")
    if confirms and not so_far.ruling.doubtful:
        return None
    if confirms and label != "ok":
        ruling = replace(so_far.ruling, doubtful=False)
    else:
        cause, verdict = (MARKS[label], common.VERDICTS[label]) if label else (MARKED_FAULT, FAILED)
        ruling = cause(who=names or SOMEONE(), what=what, verdict=verdict(), note=aside(note))
    return replace(ruling, person=names or UNNAMED)

"""A review in words: for its page, and for the terminal."""

from fluency.messages import Lang, Text, say
from fluency.report import wording
from fluency.report.terminal import Line, columns, section
from fluency.review.agreement import Agreement
from fluency.review.answers import Answer
from fluency.review.queue import Question
from fluency.review.session import Review, Summary
from fluency.values.text import printable

AGREEMENT = Text("Agreement", "一致性")
SETS = Text(
    "Sets: golden {golden}, mistakes {mistakes}, challenge {challenge}",
    "评测集：黄金集 {golden}，错题集 {mistakes}，挑战集 {challenge}",
)
FAULTS = Text(
    "Faults: page {page}, capture {capture}, checker {checker}",
    "归因：页面 {page}，截图采集 {capture}，检测器 {checker}",
)
PROGRESS = Text("{name} has answered {done} of {total}.", "{name} 已复核 {done} / {total} 项。")
CONFIDENCE = Text("confidence {value}", "置信度 {value}")
CHECKER = Text("the checker", "检测器")
UNDEFINED = Text("undefined", "无法计算")


AGREEMENT_HEADINGS = ("review.between", "review.agreed", "review.kappa")


def page_state(review: Review, lang: Lang) -> dict[str, object]:
    return {
        "questions": [_question(question, lang) for question in review.questions.values()],
        "answers": {key: _answer(review, answer, lang) for key, answer in review.own_answers().items()},
        "summary": _summary(review.summary(), lang),
    }


def saved_state(review: Review, key: str, lang: Lang) -> dict[str, object]:
    answer = review.own_answers().get(key)
    return {"answer": answer and _answer(review, answer, lang), "summary": _summary(review.summary(), lang)}


def summary_lines(summary: Summary, lang: Lang) -> list[Line]:
    rows = [_agreement(each, lang) for each in summary.agreement]
    table = columns([[say(code, lang) for code in AGREEMENT_HEADINGS], *rows]) if rows else []
    return [
        *section(AGREEMENT().text(lang), [Line(f"  {row}") for row in table]),
        Line(SETS(**summary.sets).text(lang)),
        Line(FAULTS(**summary.faults).text(lang)),
        Line(PROGRESS(name=summary.reviewer, done=summary.answered, total=summary.queued).text(lang), "bold"),
    ]


def _label_text(label: str, lang: Lang) -> str:
    return (
        say(f"review.{label}", lang) if label in ("valid", "invalid") else wording.word("common.verdict", label, lang)
    )


def _question(question: Question, lang: Lang) -> dict[str, object]:
    item = question.item
    earlier = "\n".join(f"{turn.query or ''} → {turn.reply or ''}" for turn in question.earlier)
    facts = {
        "review.earlier": earlier,
        "report.query": item.query,
        "report.reply": item.reply,
        "report.page": item.page,
    }
    sure = None if item.confidence is None else CONFIDENCE(value=wording.percent(item.confidence)).text(lang)
    notes = [sure, *wording.marks(item, lang).values()]
    return {
        "key": question.key,
        "title": printable(wording.title(item, lang)),
        "why": question.why,
        "whyText": say(f"review.why-{question.why}", lang),
        "ask": say(f"review.ask-{item.indicator}", lang),
        "aboutVerdict": question.about_verdict,
        "labels": [[label, _label_text(label, lang)] for label in question.labels],
        "checker": question.checker,
        "checkerText": question.checker and _label_text(question.checker, lang),
        "checkerNotes": " · ".join(filter(None, notes)),
        "reason": _lines(item.reason or ""),
        "facts": [[say(code, lang), _lines(text)] for code, text in facts.items() if text],
        "picture": bool(item.screenshot) and item.indicator != "text",
        "region": item.region,
        "size": item.size,
    }


def _answer(review: Review, answer: Answer, lang: Lang) -> dict[str, object]:
    where = review.place_of(answer)
    code = "review.saved-in" if where else "review.saved-disputed" if answer.sha256 else "review.saved-judgement"
    saved = say(code, lang, folder="/".join(where or ()))
    return {"label": answer.label, "fault": answer.fault, "note": answer.note, "saved": saved}


def _summary(summary: Summary, lang: Lang) -> dict[str, object]:
    return {
        "sets": SETS(**summary.sets).text(lang),
        "faults": FAULTS(**summary.faults).text(lang),
        "agreement": [_agreement(each, lang) for each in summary.agreement],
    }


def _agreement(each: Agreement, lang: Lang) -> list[str]:
    other = CHECKER().text(lang) if each.other is None else each.other
    return [
        printable(say(f"review.pair-{each.about}", lang, one=each.reviewer, other=other)),
        f"{each.agreed} / {each.items}",
        UNDEFINED().text(lang) if each.kappa is None else f"{each.kappa:.2f}",
    ]


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))

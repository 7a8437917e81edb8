"""A review's questions and answers take the form here in which its page gets them."""

from collections.abc import Iterable
from typing import get_args

from fluency.answers.votes import majority
from fluency.messages import Lang, Message, Text, common, joined, worded
from fluency.report import explaining, listing, texts, turns, wording
from fluency.report.wording import Row, rows
from fluency.review.queue import Question, shows_no_fact
from fluency.review.session import Review, Standing
from fluency.review.summary import figures, summary_of
from fluency.values.answers import Answer
from fluency.values.items import CheckItem
from fluency.values.redaction import redacted
from fluency.values.report import Report, TurnRecord
from fluency.values.text import printable

WHY = {
    "undecided": Text("The checker could not tell", "检测器无法判断"),
    "failure": Text("Failure", "未通过"),
    "wrong-page": Text("Wrong page", "页面有误"),
    "doubtful": Text("Doubtful pass", "存疑的通过项"),
    "pending": Text("Awaiting a judgement", "待判定"),
    "sample": Text("Random sample of passes", "随机抽查的通过项"),
    "decided": Text("Decided by earlier answers", "已由此前的回答判定"),
}
ASK = {
    "fluency": Text("What does a user land on?", "用户打开后看到的页面是？"),
    "text": Text("Does the reply answer the user's need?", "文字回复是否有效解答了用户需求？"),
    "page": Text("Is the card's page closely related to the reply?", "账号卡片对应的页面与文字回复的关联性是否够强？"),
}
ASK_RECORDING = Text("What does a user meet in this recording?", "用户在这段录屏中遇到的是？")
ASK_WRONG_PAGE = Text("Is this the page that the user wanted?", "这是用户想要的页面吗？")
LABELS = {
    **common.VERDICTS,
    "valid": Text("yes, valid", "是，有效"),
    "invalid": Text("no, not valid", "否，无效"),
}
EARLIER = Text("Earlier turns", "此前的对话")
SHOWN = Text("In the reply, and on the page", "回复中提到且页面上有")
MISSING = Text("In the reply, but not on the page", "回复中提到但页面上没有")
NONE_SHOWN = Text("The page shows none of these from the reply", "回复中提到的以下内容，页面上都没有")
DECIDED = Text("In this report, people decided", "本报告中的人工判定")

SAVED = Text("Saved.", "已保存。")
SAVED_IN = {
    "golden": Text("Saved in golden/{label}", "已存入黄金集：{label}"),
    "mistakes": Text("Saved in mistakes/{label}", "已存入错题集：{label}"),
    "challenge": Text("Saved in challenge/{label}", "已存入挑战集：{label}"),
}
SAVED_DISPUTED = Text("Saved. Reviewers are split, so it is in no set.", "已保存。复核人意见各半，暂不入集。")
SAVED_SPLIT = Text("Saved. Reviewers are split, so it stays open.", "已保存。复核人意见各半，该项仍待判定。")
SAVED_OUTVOTED = Text("Saved. The majority says: {label}.", "已保存。多数人的回答是：{label}。")
SAVED_JUDGEMENT = Text("Saved. The next check or score counts it.", "已保存，下次检测或评分时计入。")
SAVED_UNFILED = Text(
    "Saved. It counts only with --sets, since judgements.json cannot be written beside the run.",
    "已保存。无法在运行记录旁写入 judgements.json，因此只在指定 --sets 时生效。",
)
NO_SCREENSHOT = Text(
    "This turn has no screenshot. Answer only if you have seen its page yourself.",
    "本轮没有截图。请仅在亲眼看过该页面时作答。",
)
EVIDENCE_STANDS = Text(
    "The capture's own evidence failed this item, and no answer overrules that. Mend the page, or waive the failure.",
    "该项未通过的依据是采集时记录的证据，人工回答不能推翻。请修复页面，或豁免该项。",
)


def page_state(review: Review) -> dict[str, object]:
    records = listing.records(review.report)
    questions = [_question(each, review, records[each.item.id]) for each in review.questions.values()]
    return {"reviewer": review.reviewer, "questions": questions, **answers_state(review, review.questions)}


def answers_state(review: Review, keys: Iterable[str]) -> dict[str, object]:
    now = review.standing()
    answers = {key: answer for key in keys if (answer := _answer(review.questions[key], now))}
    return {"answers": answers, "summary": figures(summary_of(review, now))}


def _question(question: Question, review: Review, record: TurnRecord | None) -> dict[str, object]:
    item = question.item
    ask = ASK_RECORDING if item.timeline else ASK_WRONG_PAGE if question.why == "wrong-page" else ASK[item.indicator]
    is_checkers = question.checker and question.proposal == question.checker and item.confidence is not None
    sure = texts.CONFIDENCE(value=wording.percent(item.confidence or 0)) if is_checkers else None
    own_label = wording.kind(item) if question.why in ("undecided", "wrong-page") else None
    return {
        "key": question.key,
        "subject": question.subject,
        # Each of these goes into the element that has its name for an id.
        "words": {
            "why": WHY[question.why](),
            "title": _safe(wording.title(item)),
            "checker-label": own_label or wording.coded(LABELS, question.checker),
            "checker-notes": joined(filter(None, [sure, *wording.marks(item).values()]), " · "),
            "reason": _safe(item.reason or ""),
            "hint": _hint(question),
            "ask": ask(),
        },
        "why": question.why,
        "aboutVerdict": question.about_verdict,
        "labels": [[label, LABELS[label]()] for label in question.labels],
        "likelyFaults": {label: question.likely_fault(label) for label in question.labels},
        "proposal": question.proposal,
        "checker": question.checker,
        "facts": [[label, _safe(text)] for label, text in _facts(question, review.report, record)],
        "picture": question.has_picture,
        "failed": item.status == "failed",
        "canKeep": bool(review.keep and item.case and item.turn),
        "region": item.region,
        "size": item.size,
        "stretches": _stretches(item),
    }


def _hint(question: Question) -> str:
    item = question.item
    if item.indicator == "page" and not item.screenshot:
        return NO_SCREENSHOT()
    return EVIDENCE_STANDS() if question.about_verdict and "pixels" in item.evidence else ""


def _facts(question: Question, report: Report, record: TurnRecord | None) -> list[Row]:
    item, found = question.item, question.item.reply_facts
    decided = item.verdict or ("valid" if item.status == "passed" else "invalid")
    return [
        *rows((EARLIER, "\n".join(f"{turn.query or ''} → {turn.reply or ''}" for turn in question.earlier))),
        *explaining.about(report, item),
        *turns.steps(record),
        *rows(
            (SHOWN, joined(found.shown) if found else None),
            (NONE_SHOWN if shows_no_fact(item) else MISSING, joined(found.missing) if found else None),
            (DECIDED, wording.coded(LABELS, decided) if question.why == "decided" else None),
        ),
    ]


def _stretches(item: CheckItem) -> list[dict[str, object]]:
    """Each has the time of its middle frame. The one that holds the deciding frame has none, and shows that."""
    timeline = item.timeline or ()
    deciding = next((each for each in reversed(timeline) if each.start_ms <= (item.moment_ms or 0)), None)
    return [
        {
            "text": explaining.stretch_text(each),
            "fault": each.verdict != "ok",
            "at": None if each is deciding else (each.start_ms + each.end_ms) // 2,
        }
        for each in timeline
    ]


def _answer(question: Question, now: Standing) -> dict[str, object] | None:
    if (answer := now.own(question)) is None:
        return None
    saved = _what_became_of(answer, question, now)
    return {"label": answer.label, "fault": answer.fault, "note": answer.note, "saved": saved}


def _what_became_of(answer: Answer, question: Question, now: Standing) -> Message:
    sha256 = answer.sha256 or ""
    if question.about_verdict:
        agreed = majority(each for each in now.contents.on_picture.get(sha256, [answer]) if each.about_verdict)
    else:
        agreed = majority(now.judgements.get(question.key, ()))
    if agreed is None or agreed.label is None:
        return SAVED_DISPUTED() if question.about_verdict else SAVED_SPLIT()
    if agreed.label != answer.label:
        return SAVED_OUTVOTED(label=wording.coded(LABELS, agreed.label))
    if not question.about_verdict:
        return SAVED_UNFILED() if now.uncopied(question.item) else SAVED_JUDGEMENT()
    shelf = now.contents.shelf(sha256) if sha256 in now.contents.copies else None
    return SAVED_IN[shelf.set](label=common.VERDICTS[shelf.label]()) if shelf else SAVED()


def _safe(text: str) -> Message:
    """Remove secrets and control characters from users' text, and keep its line breaks."""
    forms = (redacted(worded(text, lang)).replace("\r\n", "\n").split("\n") for lang in get_args(Lang))
    return Message(*("\n".join(map(printable, lines)) for lines in forms))

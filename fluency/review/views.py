"""A review's questions and answers take the form here in which its page gets them."""

from fluency.answers.votes import majority
from fluency.messages import Lang, Message, Text, common, joined, worded
from fluency.report import wording
from fluency.review.queue import Question, shows_no_fact
from fluency.review.session import Review, Standing
from fluency.review.summary import figures, summary_of
from fluency.values.answers import Answer
from fluency.values.redaction import redacted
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
CANNOT_TELL = Text("undecided", "无法判断")
CONFIDENCE = Text("confidence {value}", "置信度 {value}")
EARLIER = Text("Earlier turns", "此前的对话")
QUERY = Text("Query", "用户提问")
REPLY = Text("Reply", "文字回复")
PAGE = Text("Page", "页面")
SHOWN = Text("In the reply, and on the page", "回复中提到且页面上有")
MISSING = Text("In the reply, but not on the page", "回复中提到但页面上没有")
NONE_SHOWN = Text("The page shows none of these from the reply", "回复中提到的以下内容，页面上都没有")
DECIDED = Text("In this report, people decided", "本报告中的人工判定")
STRETCH = Text("{start} to {end}: {verdict}", "{start}至 {end}：{verdict}")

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


def page_state(review: Review, lang: Lang) -> dict[str, object]:
    now = review.standing()
    answers = {key: _answer(question, now, lang) for key, question in review.questions.items()}
    return {
        "reviewer": review.reviewer,
        "questions": [_question(question, review, lang) for question in review.questions.values()],
        "answers": {key: answer for key, answer in answers.items() if answer},
        "summary": figures(summary_of(review, now), lang),
    }


def saved_state(review: Review, key: str, lang: Lang) -> dict[str, object]:
    now = review.standing()
    return {"answer": _answer(review.questions[key], now, lang), "summary": figures(summary_of(review, now), lang)}


def _question(question: Question, review: Review, lang: Lang) -> dict[str, object]:
    item = question.item
    ask = ASK_RECORDING if item.timeline else ASK_WRONG_PAGE if question.why == "wrong-page" else ASK[item.indicator]
    is_checkers = question.checker and question.proposal == question.checker and item.confidence is not None
    sure = CONFIDENCE(value=wording.percent(item.confidence or 0)).text(lang) if is_checkers else None
    return {
        "key": question.key,
        "subject": question.subject,
        "title": _lines(wording.title(item, lang)),
        "why": question.why,
        "whyText": WHY[question.why]().text(lang),
        "ask": ask().text(lang),
        "aboutVerdict": question.about_verdict,
        "labels": [[label, LABELS[label]().text(lang)] for label in question.labels],
        "likelyFaults": {label: question.likely_fault(label) for label in question.labels},
        "proposal": question.proposal,
        "checker": question.checker,
        "checkerText": _checker_text(question, lang),
        "checkerNotes": " · ".join(filter(None, [sure, *wording.marks(item, lang).values()])),
        "reason": _lines(item.reason or ""),
        "hint": _hint(question, lang),
        "facts": [[name().text(lang), _lines(worded(text, lang))] for name, text in _facts(question) if text],
        "picture": question.has_picture,
        "failed": item.status == "failed",
        "canKeep": bool(review.keep and item.case and item.turn),
        "region": item.region,
        "size": item.size,
        "stretches": _stretches(question, lang),
    }


def _hint(question: Question, lang: Lang) -> str:
    item = question.item
    if item.indicator == "page" and not item.screenshot:
        return NO_SCREENSHOT().text(lang)
    return EVIDENCE_STANDS().text(lang) if question.about_verdict and "pixels" in item.evidence else ""


def _checker_text(question: Question, lang: Lang) -> str | None:
    if question.why == "undecided":
        return CANNOT_TELL().text(lang)
    if question.why == "wrong-page":
        return wording.kind(question.item, lang)
    return question.checker and wording.coded(LABELS, question.checker, lang)


def _facts(question: Question) -> list[tuple[Text, str | None]]:
    item, found = question.item, question.item.reply_facts
    decided = item.verdict or ("valid" if item.status == "passed" else "invalid")
    return [
        (EARLIER, "\n".join(f"{turn.query or ''} → {turn.reply or ''}" for turn in question.earlier)),
        (QUERY, item.query),
        (REPLY, item.reply),
        (PAGE, item.page),
        (SHOWN, joined(found.shown) if found else None),
        (NONE_SHOWN if shows_no_fact(item) else MISSING, joined(found.missing) if found else None),
        (DECIDED, LABELS[decided]() if question.why == "decided" and decided in LABELS else None),
    ]


def _stretches(question: Question, lang: Lang) -> list[dict[str, object]]:
    """Each has the time of its middle frame. The one that holds the deciding frame has none, and shows that."""
    timeline, moment_ms = question.item.timeline or (), question.item.moment_ms or 0
    deciding = next((each for each in reversed(timeline) if each.start_ms <= moment_ms), None)
    return [
        {
            "text": STRETCH(
                start=wording.seconds(each.start_ms, lang),
                end=wording.seconds(each.end_ms, lang),
                verdict=wording.coded(LABELS, each.verdict, lang),
            ).text(lang),
            "fault": each.verdict != "ok",
            "at": None if each is deciding else (each.start_ms + each.end_ms) // 2,
        }
        for each in timeline
    ]


def _answer(question: Question, now: Standing, lang: Lang) -> dict[str, object] | None:
    if (answer := now.own(question)) is None:
        return None
    saved = _what_became_of(answer, question, now, lang)
    return {"label": answer.label, "fault": answer.fault, "note": answer.note, "saved": saved.text(lang)}


def _what_became_of(answer: Answer, question: Question, now: Standing, lang: Lang) -> Message:
    sha256 = answer.sha256 or ""
    if question.about_verdict:
        agreed = majority(each for each in now.contents.on_picture.get(sha256, [answer]) if each.about_verdict)
    else:
        agreed = majority(now.judgements.get(question.key, ()))
    if agreed is None or agreed.label is None:
        return SAVED_DISPUTED() if question.about_verdict else SAVED_SPLIT()
    if agreed.label != answer.label:
        return SAVED_OUTVOTED(label=wording.coded(LABELS, agreed.label, lang))
    if not question.about_verdict:
        return SAVED_UNFILED() if now.uncopied(question.item) else SAVED_JUDGEMENT()
    shelf = now.contents.shelf(sha256) if sha256 in now.contents.copies else None
    return SAVED_IN[shelf.set](label=common.VERDICTS[shelf.label]()) if shelf else SAVED()


def _lines(text: str) -> str:
    return "\n".join(map(printable, redacted(text).replace("\r\n", "\n").split("\n")))

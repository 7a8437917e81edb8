"""What an item holds beyond its verdict becomes labelled rows that every format can show."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from fluency.messages import Text, common, joined
from fluency.report import texts, wording
from fluency.report.wording import Row, rows
from fluency.values.evidence import Evidence
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.verdict import Stretch

REDIRECT = Text("Redirected", "页面跳转")
FROM_TO = Text("the card named {named}, and {page} opened", "卡片指向 {named}，实际打开 {page}")
OVERRULED = Text("Overruled", "改判")
CHANGED = Text("from “{was}” to “{now}”, by {who}", "由{who}将“{was}”改为“{now}”")
NAMED_PERSON = Text("{name}", " {name} ")
JUDGED_BY = Text("Judged by", "判定者")
A_PERSON = Text("a person", "人工")
WITNESSES = {
    "person": A_PERSON,
    "run": Text("the run's record", "测试记录"),
    "file": Text("the file", "文件本身"),
    "route": Text("the page's address", "页面地址"),
    "expect": Text("the turn's expectations", "该轮的预期"),
    "driver": Text("the driver's evidence", "截图工具的证据"),
    "pixels": Text("the pixels", "像素统计"),
    "model": Text("the models", "模型"),
    "words": Text("the page's words", "页面文字"),
    "timeline": Text("the recording's timeline", "录屏的时间线"),
}
WEIGHED = Text("Weighed", "判定依据")
FINDING = Text("{name} ({witness}, {confidence})", "{name}（{witness}，{confidence}）")
DECIDING = Text("{finding}, which decided", "{finding}，以此为准")
FAULT_PROBABILITY = Text("Probability of a fault", "页面有问题的概率")
SHOWN = Text("On the page", "页面上有")
NOT_SHOWN = Text("Not on the page", "页面上没有")
TIMELINE = Text("Timeline", "时间线")
SPAN = Text("{start:.1f} to {end:.1f} s", "{start:.1f} 至 {end:.1f} 秒")
STRETCH = Text("{span} {verdict}", "{span}{verdict}")
LONGEST_BLANK = Text("Longest blank", "最长白屏或黑屏")
LASTING = Text("{length}, from {span}", "{length}（第 {span}）")
NONE = Text("none", "无")
LONGEST_WAIT = Text("Longest wait", "最长等待")
AT_FAULT = Text("Frame at fault", "问题出现于")
TEXT_READ = Text("Words read", "读到的文字")
OPACITY = Text("{element}, opacity {opacity:g}", "{element}，不透明度 {opacity:g}")
YES, NO = Text("yes", "是"), Text("no", "否")
MEASUREMENTS = {
    "brightness": Text("Brightness", "亮度"),
    "ink": Text("Share of ink", "非背景像素占比"),
    "entropy": Text("Entropy", "信息熵"),
}
PROBABILITY = Text("Probability of “{verdict}”", "“{verdict}”的概率")
EVIDENCE = {
    "url": Text("Address", "地址"),
    "error": texts.ERROR,
    "missing": Text("Missing", "缺少"),
    "first_content_ms": Text("First content", "首次出现内容"),
    "failed_requests": Text("Failed request", "失败的请求"),
    "page_errors": Text("Script error", "脚本错误"),
    "console_errors": Text("Console error", "控制台错误"),
    "dialogs": Text("Native dialog", "原生弹窗"),
    "mask": Text("Mask", "蒙层"),
    "modals_watched": Text("Dialogs were watched", "已监听原生弹窗"),
    "pixels": Text("The picture alone", "仅看截图"),
}
SAID_ELSEWHERE = ("fault", "trace", "location", "text", "paste", "unshown")
# `judged_by` holds this when nobody gave a name.
UNNAMED = "person"
LEADS_SHOWN = 5
STRETCHES_SHOWN = 12


def about(report: Report, item: CheckItem) -> list[Row]:
    """Say where and in which turn an item was found."""
    return rows(
        (texts.WAIVED, item.waived),
        (texts.SOURCE, wording.location(report, item)),
        (texts.PAGE, item.page),
        (texts.QUERY, item.query),
        (texts.REPLY, item.reply),
    )


def leads(items: Iterable[CheckItem]) -> list[Row]:
    """List, once each, the redirects, gaps, failed requests and script errors that may explain these items."""
    found: dict[Row, None] = {}
    for item in items:
        if item.card_page and item.page and item.card_page != item.page:
            found[Row(REDIRECT(), FROM_TO(named=item.card_page, page=item.page))] = None
        for key in ("missing", "page_errors", "failed_requests"):
            each = _evidence(key, item.evidence.get(key))
            found |= dict.fromkeys(row for row in each if row.text not in (item.reason or ""))
    shown = list(found)[:LEADS_SHOWN]
    if len(found) > LEADS_SHOWN:
        label, text = shown.pop()
        shown.append(Row(label, joined([text, texts.MORE(count=len(found) - LEADS_SHOWN)], common.REPORT_COMMA())))
    return shown


def paste(item: CheckItem) -> list[str]:
    """Give the lines of a plan that would supply what the turn lacked."""
    return [line for text in _each(item.evidence.get("paste")) for line in str(text).splitlines()]


def notes(item: CheckItem) -> list[Row]:
    """Say how the item was decided."""
    facts, probability = item.reply_facts, item.fault_probability if item.cause == "undecided" else None
    return [
        *_decision(item),
        *rows(
            (FAULT_PROBABILITY, None if probability is None else wording.percent(probability)),
            (SHOWN, joined(facts.shown) if facts else None),
            (NOT_SHOWN, joined(facts.missing) if facts else None),
        ),
        *(_playback(item) if item.timeline else ()),
    ]


def notes_in_words(item: CheckItem) -> list[Row]:
    """Add to the notes what the page draws or folds away. A lone finding is the reason itself, and is not repeated."""
    stretches = wording.shortened([stretch_text(stretch) for stretch in item.timeline or ()], STRETCHES_SHOWN)
    timeline = rows((TIMELINE, joined(stretches, common.REPORT_COMMA())))
    return [*notes(item), *timeline, *(_weighed(item) if len(item.weighed) > 1 else ())]


def measured(item: CheckItem) -> list[Row]:
    """List every finding, measurement and piece of evidence. A rig's own keys keep their names."""
    found = _weighed(item)
    found += [Row(_measurement(name), f"{value:.4g}") for name, value in item.measurements.items()]
    for key, value in item.evidence.items():
        if key not in SAID_ELSEWHERE:
            found += _evidence(key, value)
    return found + rows((TEXT_READ, " · ".join(line.text for line in item.text or ())))


def stretch_text(stretch: Stretch) -> str:
    span = SPAN(start=stretch.start_ms / 1000, end=stretch.end_ms / 1000)
    return STRETCH(span=span, verdict=wording.coded(common.VERDICTS, stretch.verdict))


def _decision(item: CheckItem) -> list[Row]:
    """Say who decided the item, where that was not the models alone."""
    if not (overruled := item.overruled):
        return rows((JUDGED_BY, A_PERSON() if item.judged_by == UNNAMED else item.judged_by))
    if overruled.person:
        who: str = A_PERSON() if overruled.person == UNNAMED else NAMED_PERSON(name=overruled.person)
    else:
        who = wording.coded(WITNESSES, overruled.by)
    was = wording.UNDECIDED() if overruled.cause == "undecided" else wording.coded(common.VERDICTS, overruled.verdict)
    return rows((OVERRULED, CHANGED(was=was, now=wording.kind(item), who=who)))


def _weighed(item: CheckItem) -> list[Row]:
    found = []
    for each in item.weighed:
        witness = wording.coded(WITNESSES, each.witness)
        finding = FINDING(name=each.name, witness=witness, confidence=wording.percent(each.confidence))
        found.append(Row(WEIGHED(), DECIDING(finding=finding) if each.decided else finding))
    return found


def _playback(item: CheckItem) -> list[Row]:
    spells = [
        list(same) for blank, same in groupby(item.timeline or (), lambda s: s.verdict in ("blank", "black")) if blank
    ]
    longest = NONE()
    if spells:
        start, end = max(((s[0].start_ms, s[-1].end_ms) for s in spells), key=lambda span: span[1] - span[0])
        longest = LASTING(length=wording.seconds(end - start), span=SPAN(start=start / 1000, end=end / 1000))
    at_fault = item.moment_ms if item.status == "failed" else None
    return rows(
        (AT_FAULT, None if at_fault is None else wording.seconds(at_fault)),
        (LONGEST_BLANK, longest),
        (LONGEST_WAIT, wording.seconds(item.longest_wait_ms) if item.longest_wait_ms else None),
    )


def _measurement(name: str) -> str:
    if (label := name.removeprefix("classifier_")) in common.VERDICTS:
        return PROBABILITY(verdict=common.VERDICTS[label]())
    return wording.coded(MEASUREMENTS, name)


def _each(value: object) -> list[object]:
    """Any rig may write evidence, so no value's type is relied on."""
    return [each for each in (value if isinstance(value, list | tuple) else [value]) if each not in (None, "")]


def _evidence(key: str, value: object) -> Iterator[Row]:
    return (Row(wording.coded(EVIDENCE, key), _evidence_text(key, each)) for each in _each(value))


def _evidence_text(key: str, value: object) -> str:
    parsed = Evidence.parse({key: value})
    match key, value:
        case _, str(text):
            return text
        case _, bool(flag):
            return (YES if flag else NO)()
        case "first_content_ms", int(ms) | float(ms):
            return wording.MILLISECONDS(value=ms)
        case "pixels", {"verdict": str(verdict)}:
            return wording.coded(common.VERDICTS, verdict)
        case "dialogs", _ if parsed.dialog:
            return parsed.dialog.message or parsed.dialog.type
        case "mask", _ if parsed.mask:
            return OPACITY(element=parsed.mask.element, opacity=parsed.mask.opacity)
    return json.dumps(value, ensure_ascii=False, default=str)

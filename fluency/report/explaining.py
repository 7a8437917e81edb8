"""What an item holds beyond its verdict, as labelled rows that every format can show."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fluency.messages import Lang, Text, common, joined
from fluency.report import texts, wording
from fluency.values.evidence import Evidence
from fluency.values.items import CheckItem, Overruled
from fluency.values.verdict import Stretch

REDIRECT = Text("Redirected", "页面跳转")
FROM_TO = Text("the card named {named}, and {page} opened", "卡片指向 {named}，实际打开 {page}")
OVERRULED = Text("Overruled", "改判")
CHANGED = Text("from “{was}” to “{now}”, by {who}", "由{who}将“{was}”改为“{now}”")
NAMED_PERSON = Text("{name}", " {name} ")
JUDGED_BY = Text("Judged by", "判定者")
A_PERSON = Text("a person", "人工")
ANOTHER_CHECK = Text("another check", "其他检查")
CHECKS = {
    "flatness": Text("the page's flatness", "画面平整度检查"),
    "driver": Text("the driver's evidence", "截图工具的证据"),
    "recording": Text("the recording's timeline", "录屏的时间线"),
    "close-look": Text("a closer look", "细看复查"),
    **dict.fromkeys(
        ("lone-toast", "only-loading", "says-empty", "poster", "skip-button"), Text("the page's words", "页面文字检查")
    ),
}
SHOWN = Text("On the page", "页面上有")
NOT_SHOWN = Text("Not on the page", "页面上没有")
TIMELINE = Text("Timeline", "时间线")
STRETCH = Text("{start:.1f} to {end:.1f} s {verdict}", "{start:.1f} 至 {end:.1f} 秒{verdict}")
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
CHANCE = Text("Chance of “{verdict}”", "“{verdict}”的概率")
EVIDENCE = {
    "url": Text("Address", "地址"),
    "error": Text("Error", "错误"),
    "first_content_ms": Text("First content", "首次出现内容"),
    "failed_requests": Text("Failed request", "失败的请求"),
    "page_errors": Text("Script error", "脚本错误"),
    "console_errors": Text("Console error", "控制台错误"),
    "dialogs": Text("Native dialog", "原生弹窗"),
    "mask": Text("Mask", "蒙层"),
    "modals_watched": Text("Dialogs were watched", "已监听原生弹窗"),
    "pixels": Text("The picture alone", "仅看截图"),
}
# The item's own fields already say these.
SAID_ELSEWHERE = ("fault", "trace")
# What `judged_by` holds when nobody gave a name.
UNNAMED = "person"
LEADS_SHOWN = 5
STRETCHES_SHOWN = 12


class Row(NamedTuple):
    label: str
    text: str


def leads(items: Iterable[CheckItem], lang: Lang) -> list[Row]:
    """The redirects, failed requests and script errors that may explain these failures, each once."""
    rows: dict[Row, None] = {}
    for item in items:
        if item.card_page and item.page and item.card_page != item.page:
            rows[Row(REDIRECT().text(lang), FROM_TO(named=item.card_page, page=item.page).text(lang))] = None
        for key in ("failed_requests", "page_errors"):
            rows |= dict.fromkeys(_evidence(key, item.evidence.get(key), lang))
    shown = list(rows)[:LEADS_SHOWN]
    if len(rows) > LEADS_SHOWN:
        label, text = shown.pop()
        more = texts.MORE(count=len(rows) - LEADS_SHOWN).text(lang)
        shown.append(Row(label, f"{text}{common.REPORT_COMMA().text(lang)}{more}"))
    return shown


def decision(item: CheckItem, lang: Lang) -> list[Row]:
    """Who decided the item, where that was not the classifier alone."""
    if item.overruled:
        was = wording.coded(common.VERDICTS, item.overruled.verdict, lang)
        change = CHANGED(was=was, now=wording.kind(item, lang), who=_overruler(item.overruled))
        return [Row(OVERRULED().text(lang), change.text(lang))]
    if item.judged_by:
        return [Row(JUDGED_BY().text(lang), A_PERSON().text(lang) if item.judged_by == UNNAMED else item.judged_by)]
    return []


def _overruler(overruled: Overruled) -> str:
    if overruled.person:
        return A_PERSON() if overruled.person == UNNAMED else NAMED_PERSON(name=overruled.person)
    return CHECKS.get(overruled.by, ANOTHER_CHECK)()


def reply_facts(item: CheckItem, lang: Lang) -> list[Row]:
    """Which of the reply's names, numbers and prices the page shows."""
    if (facts := item.reply_facts) is None:
        return []
    found = ((SHOWN, facts.shown), (NOT_SHOWN, facts.missing))
    return [Row(label().text(lang), joined(words).text(lang)) for label, words in found if words]


def playback(item: CheckItem, lang: Lang) -> list[Row]:
    rows = []
    if item.timeline and item.status == "failed" and item.moment_ms is not None:
        rows.append(Row(AT_FAULT().text(lang), wording.seconds(item.moment_ms, lang)))
    if item.longest_wait_ms is not None:
        rows.append(Row(LONGEST_WAIT().text(lang), wording.seconds(item.longest_wait_ms, lang)))
    return rows


def timeline(item: CheckItem, lang: Lang) -> list[Row]:
    """For the formats that cannot draw it."""
    if not item.timeline:
        return []
    parts = [stretch_text(stretch, lang) for stretch in item.timeline[:STRETCHES_SHOWN]]
    if len(item.timeline) > STRETCHES_SHOWN:
        parts.append(texts.MORE(count=len(item.timeline) - STRETCHES_SHOWN))
    return [Row(TIMELINE().text(lang), joined(parts, common.REPORT_COMMA()).text(lang))]


def stretch_text(stretch: Stretch, lang: Lang) -> str:
    verdict = wording.coded(common.VERDICTS, stretch.verdict, lang)
    return STRETCH(start=stretch.start_ms / 1000, end=stretch.end_ms / 1000, verdict=verdict).text(lang)


def notes(item: CheckItem, lang: Lang) -> list[Row]:
    """What a format without pictures says under an item's name."""
    return [*decision(item, lang), *reply_facts(item, lang), *playback(item, lang), *timeline(item, lang)]


def measured(item: CheckItem, lang: Lang) -> list[Row]:
    """Every measurement and piece of evidence. A rig's own keys keep their names."""
    rows = [Row(_measurement(name, lang), f"{value:.4g}") for name, value in item.measurements.items()]
    for key, value in item.evidence.items():
        if key not in SAID_ELSEWHERE:
            rows += _evidence(key, value, lang)
    if item.text:
        rows.append(Row(TEXT_READ().text(lang), " · ".join(line.text for line in item.text)))
    return rows


def _measurement(name: str, lang: Lang) -> str:
    if (label := name.removeprefix("classifier_")) in common.VERDICTS:
        return CHANCE(verdict=common.VERDICTS[label]()).text(lang)
    return wording.coded(MEASUREMENTS, name, lang)


def _evidence(key: str, value: object, lang: Lang) -> Iterator[Row]:
    """Any rig may write evidence, so no value's type is relied on."""
    for each in value if isinstance(value, list | tuple) else [value]:
        if each is not None and each != "":
            yield Row(wording.coded(EVIDENCE, key, lang), _evidence_text(key, each, lang))


def _evidence_text(key: str, value: object, lang: Lang) -> str:
    parsed = Evidence.parse({key: value})
    match key, value:
        case _, str(text):
            return text
        case _, bool(flag):
            return (YES if flag else NO)().text(lang)
        case "first_content_ms", int(ms) | float(ms):
            return wording.milliseconds(ms, lang)
        case "pixels", {"verdict": str(verdict)}:
            return wording.coded(common.VERDICTS, verdict, lang)
        case "dialogs", _ if parsed.dialog:
            return parsed.dialog.message or parsed.dialog.type
        case "mask", _ if parsed.mask:
            return OPACITY(element=parsed.mask.element, opacity=parsed.mask.opacity).text(lang)
    return json.dumps(value, ensure_ascii=False, default=str)

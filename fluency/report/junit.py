"""junit.xml: one test an item, and one suite a metric."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fluency.messages import common, say
from fluency.report import wording
from fluency.values.items import CheckItem
from fluency.values.report import Report
from fluency.values.scores import Metric
from fluency.values.text import printable


def render_junit(report: Report) -> str:
    suites = Element("testsuites", {"name": "fluency", **_counts(report.items)})
    for key, metric in wording.ordered_metrics(report):
        items = [item for item in report.items if item.metric == key]
        timestamp = report.created_at.removesuffix("Z")
        suite = SubElement(suites, "testsuite", {"name": f"fluency.{key}", "timestamp": timestamp, **_counts(items)})
        properties = SubElement(suite, "properties")
        for name, value in _properties(report, metric):
            if value is not None:
                SubElement(properties, "property", name=name, value=printable(str(value)))
        suite.extend([_test(report, item) for item in items])
        if lines := [*metric.notes, *_scorecard_details(report, key)]:
            SubElement(suite, "system-out").text = "\n".join(map(printable, lines))
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _counts(items: Sequence[CheckItem]) -> dict[str, str]:
    failures = sum(item.status == "failed" for item in items)
    skipped = sum(item.status in ("excluded", "pending") for item in items)
    return {"tests": str(len(items)), "failures": str(failures), "errors": "0", "skipped": str(skipped), "time": "0"}


def _properties(report: Report, metric: Metric) -> Iterator[tuple[str, object]]:
    yield "score", metric.score
    yield "rating", metric.rating
    yield "range", metric.range and f"{metric.range[0]}-{metric.range[1]}"
    yield "gate", report.gate.status
    yield "gate_reasons", "; ".join(report.gate.reasons)
    yield "model_version", report.model_version
    if card := report.scorecard:
        yield "composite", card.composite
        yield "overall_rating", card.rating
        yield "first_review", card.first_review


def _test(report: Report, item: CheckItem) -> Element:
    lang = report.lang
    # Backslashes are doubled, so that an escaped control character cannot make two names equal.
    name = printable(item.id.replace("\\", "\\\\"))
    test = Element("testcase", classname=f"fluency.{item.metric}", name=name, time="0")
    message = printable("".join(f"[{mark}] " for mark in wording.marks(item, lang).values()) + (item.reason or ""))
    details = {
        "reason": item.reason,
        "advice": item.advice,
        "page": item.page,
        "query": item.query,
        "reply": item.reply,
        "screenshot": item.screenshot and f"{report.root}/{item.screenshot}",
        "trace": item.trace and f"{report.root}/{item.trace}",
        "waiver": item.waived,
    }
    if item.status == "passed":
        return test
    if item.status == "failed":
        result = SubElement(test, "failure", type=printable(item.verdict or item.cause or "failed"), message=message)
    else:
        result = SubElement(test, "skipped", message=f"{printable(item.cause or item.status)}: {message}")
    result.text = "\n".join(
        printable(common.LABELLED(label=say(f"report.{code}", lang), text=text).text(lang))
        for code, text in details.items()
        if text
    )
    return test


def _scorecard_details(report: Report, key: str) -> Iterator[str]:
    card, lang = report.scorecard, report.lang
    if card and key == "quality":
        for finding in wording.findings(report):
            parts = (wording.finding_place(finding), wording.finding_kind(finding, lang), finding.message, finding.fix)
            yield "  ".join(filter(None, parts))
        yield from (f"{timing.api}  {wording.timing_text(timing, lang)}" for timing in card.timings)
    if card and key == "coverage":
        yield from (f"{feature.name}  {wording.feature_text(feature, lang)}" for feature in card.features)

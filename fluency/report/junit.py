"""junit.xml: one test an item, and one suite a metric."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fluency.gate.waivers import waiver_keys
from fluency.messages import Text
from fluency.report import explaining, listing, texts, wording
from fluency.report.assets import Assets
from fluency.report.folder import Format
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.report import Report
from fluency.values.scores import Metric
from fluency.values.text import printable

PROBLEM = Text("Problem {number}", "问题 {number}")


def render_junit(report: Report, _assets: Assets) -> str:
    """In `check`, the suite for delivery holds only the wrong pages, and has no score."""
    lang, every_item = report.lang, listing.every_item(report)
    problems: dict[str, explaining.Row] = {}
    for number, failures in enumerate(listing.problems(report), 1):
        row = explaining.Row(PROBLEM(number=number).text(lang), wording.spread(failures, lang))
        problems |= {item.id: row for item in failures}
    suites = Element("testsuites", {"name": "fluency", **_counts(every_item)})
    for key in METRIC_KEYS:
        items = [item for item in every_item if item.metric == key]
        if not items and key not in report.metrics:
            continue
        timestamp = report.created_at.removesuffix("Z")
        suite = SubElement(suites, "testsuite", {"name": f"fluency.{key}", "timestamp": timestamp, **_counts(items)})
        properties = SubElement(suite, "properties")
        for name, value in _properties(report, report.metrics.get(key, Metric())):
            if value is not None:
                SubElement(properties, "property", name=name, value=printable(str(value)))
        suite.extend([_test(report, item, problems.get(item.id)) for item in items])
        if lines := list(_suite_details(report, key)):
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


def _test(report: Report, item: CheckItem, problem: explaining.Row | None) -> Element:
    lang = report.lang
    # Backslashes are doubled, so that an escaped control character cannot make two names equal.
    name = printable(item.id.replace("\\", "\\\\"))
    test = Element("testcase", classname=f"fluency.{item.metric}", name=name, time="0")
    message = printable("".join(f"[{mark}] " for mark in wording.marks(item, lang).values()) + (item.reason or ""))
    notes = explaining.notes(item, lang)
    if item.status == "failed":
        result = SubElement(test, "failure", type=printable(item.verdict or item.cause or "failed"), message=message)
    elif item.status != "passed":
        result = SubElement(test, "skipped", message=f"{printable(item.cause or item.status)}: {message}")
    elif notes or item.doubtful:
        result = SubElement(test, "system-out")
    else:
        return test
    own = (
        (texts.REASON, item.reason),
        (texts.ADVICE, item.advice),
        (texts.PAGE, item.page),
        (texts.QUERY, item.query),
        (texts.REPLY, item.reply),
        (
            texts.RECORDING if item.timeline else texts.SCREENSHOT,
            item.screenshot and f"{report.root}/{item.screenshot}",
        ),
        (texts.TRACE, item.trace and f"{report.root}/{item.trace}"),
        (texts.WAIVED, item.waived),
    )
    rows = [(label().text(lang), text) for label, text in own if text]
    rows += [*explaining.leads([item], lang), *notes, *filter(None, [problem])]
    result.text = "\n".join(printable(wording.labelled(label, text, lang)) for label, text in rows)
    return test


def _suite_details(report: Report, key: str) -> Iterator[str]:
    card, lang = report.scorecard, report.lang
    if key in report.metrics:
        yield from wording.metric_notes(report, key)
    # Every report has this suite, so it carries what concerns the whole run.
    if key == "interaction":
        yield from (wording.labelled(label, text, lang) for label, text in wording.tallies(report))
        yield from (f"{waiver_keys(use)}  {wording.waiver_text(use, lang)}" for use in report.gate.waivers)
    if card and key == "quality":
        for finding in listing.findings(report):
            parts = (wording.finding_place(finding), wording.finding_kind(finding, lang), finding.message, finding.fix)
            yield "  ".join(filter(None, parts))
        yield from (f"{timing.api}  {wording.timing_text(timing, lang)}" for timing in card.timings)
    if card and key == "coverage":
        yield from (f"{feature.name}  {wording.feature_text(feature, lang)}" for feature in card.features)


JUNIT = Format("junit.xml", r'<\?xml [^>]*>\s*<testsuites name="fluency"', render_junit)

"""junit.xml has one test for each item, and one suite for each metric."""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fluency.messages import Text
from fluency.report import explaining, listing, texts, turns, wording
from fluency.report.assets import Assets
from fluency.report.folder import Format
from fluency.report.tables import tables
from fluency.report.wording import Row, rows
from fluency.values.items import METRIC_KEYS, CheckItem
from fluency.values.report import Report, TurnRecord
from fluency.values.scores import Metric
from fluency.values.text import printable

PROBLEM = Text("Problem {number}", "问题 {number}")

SIGNATURE = r'<\?xml [^>]*>\s*<testsuites name="fluency"'
COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(report: Report, _assets: Assets) -> str:
    """In `check`, the suite for delivery holds only the wrong pages, and has no score."""
    lang, every_item = report.lang, listing.every_item(report)
    records = {(record.case, record.turn): record for record in report.turns}
    problems: dict[str, Row] = {}
    for number, problem in enumerate(listing.problems(report), 1):
        row = Row(PROBLEM(number=number).text(lang), " / ".join(wording.group_title(problem, lang)))
        problems |= {item.id: row for item in problem.items}
    suites = Element("testsuites", name="fluency")
    for key in METRIC_KEYS:
        tests = [_test(report, item, problems, records) for item in every_item if item.metric == key]
        if tests or key in report.metrics:
            suites.append(_suite(report, key, tests))
    if gate := _gate_test(report):
        suites.append(_suite(report, "gate", gate))
    for element in (suites, *suites):
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in COUNTED.items()} | {"time": "0"}
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _suite(report: Report, key: str, tests: Iterable[Element]) -> Element:
    suite = Element("testsuite", name=f"fluency.{key}", timestamp=report.created_at.removesuffix("Z"))
    properties = SubElement(suite, "properties")
    for name, value in _properties(report, report.metrics.get(key, Metric())):
        if value is not None:
            SubElement(properties, "property", name=name, value=printable(str(value)))
    suite.extend(tests)
    if details := _lines(_suite_details(report, key)):
        SubElement(suite, "system-out").text = details
    return suite


def _gate_test(report: Report) -> list[Element]:
    """Servers show skipped tests as green, so a gate that did not pass is a test too, unless an item is red."""
    status = report.gate.status
    if status == "passed" or report.problems:
        return []
    test = Element("testcase", classname="fluency.gate", name="gate", time="0")
    result = SubElement(
        test, "failure" if status == "failed" else "error", type=status, message=wording.gate_text(report)
    )
    result.text = _lines(report.gate.reasons)
    return [test]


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


def _test(
    report: Report, item: CheckItem, problems: Mapping[str, Row], records: Mapping[tuple[str, int], TurnRecord]
) -> Element:
    lang = report.lang
    # Backslashes are doubled, so that an escaped control character cannot make two names equal.
    name = printable(item.id.replace("\\", "\\\\"))
    test = Element("testcase", classname=f"fluency.{item.metric}", name=name, time="0")
    if place := item.location:
        test.set("file", printable(wording.path_under(report.project_root or ".", place.file) or ""))
        if place.line is not None:
            test.set("line", str(place.line))
    message = printable("".join(f"[{mark}] " for mark in wording.marks(item, lang).values()) + (item.reason or ""))
    notes = explaining.notes_in_words(item, lang)
    if item.status == "failed":
        result = SubElement(test, "failure", type=printable(item.verdict or item.cause or "failed"), message=message)
    elif item.status != "passed":
        result = SubElement(test, "skipped", message=f"{printable(item.cause or item.status)}: {message}")
    elif notes or item.doubtful:
        result = SubElement(test, "system-out")
    else:
        return test
    files = (
        (texts.RECORDING if item.timeline else texts.SCREENSHOT, wording.path_under(report.root, item.screenshot)),
        (texts.TRACE, wording.path_under(report.root, item.trace)),
    )
    found = [
        *rows(lang, (texts.REASON, item.reason), (texts.ADVICE, item.advice)),
        *explaining.about(report, item),
        *turns.steps(records.get((item.case or "", item.turn or 1)), lang),
        *rows(lang, *files),
        *explaining.leads([item], lang),
        *notes,
        *([problems[item.id]] if item.id in problems else []),
    ]
    paste = explaining.paste(item)
    result.text = _lines([*(row.line(lang) for row in found), *([texts.PASTE().text(lang), *paste] if paste else [])])
    return test


def _suite_details(report: Report, key: str) -> Iterator[str]:
    if key in report.metrics:
        yield from wording.metric_notes(report, key)
    if key == "interaction":
        yield from (row.line(report.lang) for row in wording.tallies(report))
    for table in tables(report):
        if key == (table.metric if table.metric in report.metrics else "interaction"):
            yield table.title
            yield from ("  " + " | ".join(row) for row in (table.headings, *table.rows) if row)


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


JUNIT = Format("junit.xml", SIGNATURE, render_junit)

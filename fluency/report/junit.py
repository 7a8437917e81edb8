"""junit.xml has one test for each item, and one suite for each metric."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fluency.messages import Text, joined, worded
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
    records = listing.records(report)
    problems: dict[str, Row] = {}
    for number, problem in enumerate(listing.problems(report), 1):
        row = Row(PROBLEM(number=number), " / ".join(wording.group_title(problem, report.lang)))
        problems |= {item.id: row for item in problem.items}
    tests = defaultdict(list)
    for item in listing.every_item(report):
        tests[item.metric].append(_test(report, item, problems.get(item.id), records.get(item.id)))
    suites, remarks = Element("testsuites", name="fluency"), _remarks(report)
    suites.extend(
        _suite(report, key, tests[key], remarks[key]) for key in METRIC_KEYS if tests[key] or key in report.metrics
    )
    # Servers show skipped tests as green, so a gate that did not pass is a test too, unless an item is red.
    if report.gate.status != "passed" and not report.problems:
        suites.append(_suite(report, "gate", [_gate_test(report)]))
    for element in (suites, *suites):
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in COUNTED.items()} | {"time": "0"}
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _suite(report: Report, key: str, tests: Iterable[Element], remarks: Sequence[str] = ()) -> Element:
    suite = Element("testsuite", name=f"fluency.{key}", timestamp=report.created_at.removesuffix("Z"))
    properties = SubElement(suite, "properties")
    for name, value in _properties(report, report.metrics.get(key, Metric())):
        if value is not None:
            SubElement(properties, "property", name=name, value=printable(str(value)))
    suite.extend(tests)
    if remarks:
        SubElement(suite, "system-out").text = _text(report, *remarks)
    return suite


def _gate_test(report: Report) -> Element:
    test, status = Element("testcase", classname="fluency.gate", name="gate", time="0"), report.gate.status
    tag, message = "failure" if status == "failed" else "error", _text(report, wording.gate_text(report))
    SubElement(test, tag, type=status, message=message).text = _text(report, *report.gate.reasons)
    return test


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


def _test(report: Report, item: CheckItem, problem: Row | None, record: TurnRecord | None) -> Element:
    # Backslashes are doubled, so that an escaped control character cannot make two names equal.
    name = printable(item.id.replace("\\", "\\\\"))
    test = Element("testcase", classname=f"fluency.{item.metric}", name=name, time="0")
    if place := item.location:
        test.set("file", printable(wording.path_under(report.project_root or ".", place.file) or ""))
        if place.line is not None:
            test.set("line", str(place.line))
    message = _text(report, joined([*wording.bracketed_marks(item), item.reason or ""], " "))
    notes, paste = explaining.notes_in_words(item), explaining.paste(item)
    if item.status == "failed":
        result = SubElement(test, "failure", type=printable(item.verdict or item.cause or "failed"), message=message)
    elif item.status != "passed":
        result = SubElement(test, "skipped", message=f"{printable(item.cause or item.status)}: {message}")
    elif notes or item.doubtful:
        result = SubElement(test, "system-out")
    else:
        return test
    found = [
        *rows((texts.REASON, item.reason), (texts.ADVICE, item.advice)),
        *explaining.about(report, item),
        *turns.steps(record),
        *rows(
            (texts.RECORDING if item.timeline else texts.SCREENSHOT, wording.path_under(report.root, item.screenshot))
        ),
        *rows((texts.TRACE, wording.path_under(report.root, item.trace))),
        *explaining.leads([item]),
        *notes,
        problem,
    ]
    result.text = _text(report, *(row.line for row in found if row), *([texts.PASTE(), *paste] if paste else []))
    return test


def _remarks(report: Report) -> dict[str, list[str]]:
    """Give, for each suite, what the report says of no one item."""
    remarks = defaultdict(list, {score.key: score.notes for score in wording.scores(report)})
    remarks["interaction"] += [row.line for row in wording.tallies(report)]
    for table in tables(report):
        cells = ["  " + " | ".join(row) for row in (table.headings, *table.rows) if row]
        remarks[table.metric if table.metric in report.metrics else "interaction"] += [table.title, *cells]
    return remarks


def _text(report: Report, *lines: str) -> str:
    return "\n".join(map(printable, worded(lines, report.lang)))


JUNIT = Format("junit.xml", SIGNATURE, render_junit)

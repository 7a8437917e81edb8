"""Reports as each release wrote them. Both folders hold the same run, which has a token in one address."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from fluency.report.migration import migrated
from fluency.report.reading import read_report
from fluency.report.writing import write_report
from tests.report.making import report_of, shots

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "reports-first-release", HERE / "reports-second-release"
TOKEN = "not-a-real-token"


def holds(read, written):
    if isinstance(written, dict):
        return all(holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return all(holds(*pair) for pair in zip(read, written, strict=True))
    return read == written


@pytest.mark.parametrize("path", [HERE / "report-1.json", SECOND / "report.json"], ids=["first", "second"])
def test_a_stored_report_opens_whole(path):
    written = path.read_text(encoding="utf-8").replace(TOKEN, "REDACTED")
    assert holds(asdict(read_report(path)), json.loads(written))


@pytest.mark.parametrize("folder", [FIRST, SECOND], ids=["first", "second"])
def test_either_releases_report_loads_in_todays_shape_without_its_secret(folder):
    report = read_report(folder)
    assert [(page.id, page.cause, page.wrong_on) for page in report.wrong_pages] == [
        ("page:member:1", "dead-card", ("iPhone",)),
        ("page:coupons:1", "http-error", ("iPhone", "Pixel")),
    ]
    assert [item.case for item in report.items] == ["menu", "order", "coupons", "coupons"]
    failures = {item.id for item in (*report.items, *report.wrong_pages) if item.status == "failed"}
    assert {id for problem in report.problems for id in problem.items} == failures
    assert TOKEN not in repr(report) and "order?id=7&token=REDACTED" in repr(report)
    assert migrated(report) == report


@pytest.mark.parametrize("folder", [FIRST, SECOND], ids=["first", "second"])
def test_a_rerun_replaces_either_releases_files(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "out")
    write_report(report_of(shots(1)), tmp_path / "out")
    assert read_report(tmp_path / "out").gate.status == "passed"

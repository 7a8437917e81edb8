import json
from dataclasses import replace

import pytest

from fluency.errors import UsageError
from fluency.report.reading import pictures_root, read_report
from fluency.report.writing import write_report
from tests.report.making import HOSTILE, scorecard_report, shot

FIXED_FIELDS_ONLY = {
    "schema_version": 1,
    "tool_version": "0.1.0",
    "model_version": "1",
    "created_at": "2026-01-02T03:04:05Z",
    "root": ".",
    "metrics": {"interaction": {"score": 0, "passed": 0, "failed": 1, "excluded": 0, "pending": 0, "rating": None}},
    "gate": {"status": "failed", "reasons": []},
    "items": [{"id": "a", "metric": "interaction", "indicator": "fluency", "status": "failed"}],
}


def stored(tmp_path, text):
    (tmp_path / "report.json").write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return tmp_path / "report.json"


def test_a_written_report_reads_back_the_same_and_finds_its_pictures(tmp_path):
    report = scorecard_report([shot(HOSTILE, "failed", region=(1, 2, 3, 4))], root=tmp_path / "shots")
    write_report(report, tmp_path / "out" / "today")
    read = read_report(tmp_path / "out" / "today")
    assert read == replace(report, root="../../shots")
    assert pictures_root(read, tmp_path / "out" / "today", None) == tmp_path.resolve() / "shots"


def test_unknown_fields_and_codes_are_accepted(tmp_path):
    item = {"id": "a", "metric": "speed", "indicator": "paint", "status": "skipped", "verdict": "frozen", "extra": 1}
    later = {**FIXED_FIELDS_ONLY, "extra": {}, "items": [item], "metrics": {"speed": {"rating": "superb"}}}
    report = read_report(stored(tmp_path, "\ufeff" + json.dumps(later)))
    assert (report.items[0].verdict, report.metrics["speed"].rating) == ("frozen", "superb")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("", "not valid JSON"),
        ('{"schema_version": 1,\n"items": [', "line 2"),
        ("[" * 100_000, "nested"),
        ([], "not a report.json"),
        ({"schema_version": 1, "cases": []}, "not a report.json"),
        ({**FIXED_FIELDS_ONLY, "schema_version": 2}, "Upgrade fluency"),
        ({**FIXED_FIELDS_ONLY, "items": [{"id": "a"}]}, r"items\[1\].metric"),
        ({**FIXED_FIELDS_ONLY, "created_at": "yesterday"}, "created_at"),
    ],
    ids=range(8),
)
def test_what_is_no_report_is_refused_with_the_cause(tmp_path, content, named):
    with pytest.raises(UsageError, match=named):
        read_report(stored(tmp_path, content))


@pytest.mark.parametrize(("name", "content"), [("report.html", b"<!doctype html>"), ("turns.xlsx", b"PK\x03\x04\xff")])
def test_another_kind_of_file_is_pointed_to_the_report(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match="Give the one that --out writes"):
        read_report(tmp_path / name)

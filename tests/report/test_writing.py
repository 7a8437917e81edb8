"""`--out` loses nothing, and leaves nothing that could be taken for this run's result."""

import shutil
from dataclasses import replace

import pytest

from fluency.errors import UsageError
from fluency.report import folder, writing
from tests.report.making import report_of, shots

STRANGERS = {
    "junit.xml": '<?xml version="1.0"?><testsuites name="pytest tests"><testsuite name="fluency"/></testsuites>',
    "report.html": "<!doctype html><h1>Our fluency notes</h1>",
    "report.json": '{"schema_version": 1, "gate": "open"}',
    "summary.md": "# Release notes\n\n## ✅ fluency · Gate passed\n\n<sub>pasted</sub>\n",
}


def contents(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", STRANGERS)
def test_a_strangers_file_is_named_and_nothing_is_touched(tmp_path, name):
    writing.write_report(report_of(shots(1)), tmp_path)
    (tmp_path / name).write_text(STRANGERS[name], encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(UsageError, match=name):
        writing.write_report(report_of(shots(1, 1)), tmp_path, separate_assets=True)
    assert contents(tmp_path) == before


def test_a_summary_that_someone_added_to_is_theirs(tmp_path):
    writing.write_report(report_of(shots(1)), tmp_path)
    with (tmp_path / "summary.md").open("a", encoding="utf-8") as summary:
        summary.write("\nWe accept this until March.\n")
    with pytest.raises(UsageError, match=r"summary\.md"):
        writing.refuse_foreign_files(tmp_path)


def test_a_folder_of_a_reports_name_is_refused_and_an_empty_file_is_not(tmp_path):
    (tmp_path / "report.json").touch()
    writing.refuse_foreign_files(tmp_path)
    (tmp_path / "report.html").mkdir()
    with pytest.raises(UsageError, match=r"report\.html"):
        writing.refuse_foreign_files(tmp_path)


@pytest.mark.parametrize("baseline", ["base", "base/report.json", "base/../base/report.json", "link.json"])
def test_the_baseline_is_refused_however_it_is_named(tmp_path, baseline):
    writing.write_report(report_of(shots(1)), tmp_path / "base")
    (tmp_path / "link.json").symlink_to(tmp_path / "base" / "report.json")
    with pytest.raises(UsageError, match="would replace the baseline"):
        writing.refuse_foreign_files(tmp_path / "base", tmp_path / baseline)


def test_a_copy_of_the_baseline_may_lie_in_the_folder(tmp_path):
    writing.write_report(report_of(shots(1)), tmp_path)
    shutil.copy(tmp_path / "report.json", tmp_path / "baseline.json")
    before = contents(tmp_path)
    writing.refuse_foreign_files(tmp_path, tmp_path / "baseline.json")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", STRANGERS)
def test_a_failed_write_leaves_no_file_of_the_earlier_passing_run(tmp_path, monkeypatch, name):
    def full_disk(path, content):
        if path.name == name:
            raise UsageError("No space left on device.")
        write(path, content)

    write = folder.write_atomic
    writing.write_report(report_of(shots(1)), tmp_path)
    earlier = contents(tmp_path)
    monkeypatch.setattr(folder, "write_atomic", full_disk)
    with pytest.raises(UsageError, match="No space"):
        writing.write_report(report_of(shots(0, 1)), tmp_path)
    assert not contents(tmp_path).items() & earlier.items()


@pytest.mark.parametrize(("error", "kept"), [(KeyboardInterrupt, 4), (MemoryError, 0)])
def test_an_interrupted_rendering_keeps_the_earlier_report_and_a_failed_one_does_not(
    tmp_path, monkeypatch, error, kept
):
    def stop(report, assets):
        raise error

    writing.write_report(report_of(shots(1)), tmp_path)
    earlier = contents(tmp_path)
    monkeypatch.setattr(writing, "FORMATS", (*writing.FORMATS[:-1], replace(writing.FORMATS[-1], render=stop)))
    with pytest.raises(error):
        writing.write_report(report_of(shots(0, 1)), tmp_path)
    assert len(contents(tmp_path)) == len(contents(tmp_path).items() & earlier.items()) == kept

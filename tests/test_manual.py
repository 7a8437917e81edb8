"""The manual's links lead somewhere, its tables come from the code, and its examples work."""

import re
import shutil

import fluency
from docs import reference
from fluency import checks
from fluency.report import writing
from fluency.settings import load_settings
from fluency.sources import layouts
from tests.drawing import Phone


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading(repo):
    pages = [*repo.glob("*.md"), *repo.glob("docs/*.md"), repo / "models/README.md", repo / "samples/project/README.md"]
    broken = []
    for page in pages:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_table_of_flags_and_settings_is_the_codes_own(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run python -m docs.reference"
    assert [row for row in reference.page().splitlines() if row.endswith(("|  |", "| None |"))] == []


def test_every_example_of_settings_loads(repo, tmp_path):
    examples = [block for page in repo.glob("docs/*.md") for block in blocks(page, "toml")]
    assert len(examples) >= 5
    for example in examples:
        (tmp_path / "settings.toml").write_text(example, encoding="utf-8")
        assert load_settings(tmp_path / "settings.toml") != load_settings()


def example(repo, name):
    (code,) = [block for block in blocks(repo / "docs" / "development.md", "python") if name in block]
    exec(code, names := {})
    return names[name]


def test_a_check_is_one_file_and_one_line(repo):
    seen = Phone().say("Lorem ipsum dolor", 300).seen()
    findings = checks.gather(seen, (*checks.CHECKS, example(repo, "placeholder")))
    assert checks.resolve(findings).page.cause.code == "placeholder"


def test_a_layout_is_one_file_and_one_line(repo, screens, tmp_path, monkeypatch):
    monkeypatch.setattr(layouts, "LAYOUTS", (example(repo, "snap_rig"), *layouts.LAYOUTS))
    (tmp_path / "order").mkdir()
    (tmp_path / "order" / "snap-rig.txt").touch()
    shutil.copy(screens / "ok" / "menu.png", tmp_path / "order")
    (item,) = fluency.check(tmp_path, quick=True).items
    assert (item.case, item.step, item.status) == ("order", "menu", "passed")


def test_a_report_format_is_one_file_and_one_line(repo, screens, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "FORMATS", (*writing.FORMATS, example(repo, "CSV")))
    writing.write_report(fluency.check(screens / "blank" / "white.png", quick=True), tmp_path)
    assert ",failed," in (tmp_path / "items.csv").read_text(encoding="utf-8")

"""The manual's links lead somewhere, and its examples of extending the code work."""

import re
import shutil

import numpy as np

import fluency
from fluency import checks, sources


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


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


def example(repo, name):
    page = (repo / "docs" / "development.md").read_text(encoding="utf-8")
    (code,) = [block for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if f"def {name}(" in block]
    exec(code, names := {})
    return names[name]


def test_a_check_and_its_cause_are_one_file_and_one_line(repo, monkeypatch):
    monkeypatch.setattr(checks, "CHECKS", (*checks.CHECKS, example(repo, "red_screen")))
    item = fluency.check_image(np.full((800, 400, 3), (230, 0, 0), np.uint8), lang="zh", quick=True)
    assert (item.cause, item.cause_name, item.overruled.by) == ("red-screen", "调试红屏", "red-screen")


def test_a_layout_is_one_file_and_one_line(repo, screens, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LAYOUTS", (*sources.LAYOUTS, example(repo, "read_snap_rig")))
    (tmp_path / "order").mkdir()
    (tmp_path / "order" / "snap-rig.txt").touch()
    shutil.copy(screens / "ok" / "menu.png", tmp_path / "order")
    (item,) = fluency.check(tmp_path, quick=True).items
    assert (item.case, item.step, item.status) == ("order", "menu", "passed")

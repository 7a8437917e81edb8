"""A mini-program project to a first plan and settings file."""

import os
from dataclasses import dataclass
from pathlib import Path

from fluency.capture.plan import PLAN_FILE
from fluency.capture.starter import entrances, plan_text, settings_text
from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.lint.upload_rules import UploadRule
from fluency.messages import Lang, Message, Text, joined
from fluency.pipeline.importing_cases import TURNS_FILE, import_cases
from fluency.project import load_project
from fluency.running.features import proposal_text
from fluency.settings import FILE_NAME

NO_HANDOFFS = Text(
    "{path} declares no handoff page: no API has a pagePath, and there is no page metadata. Nothing was written.",
    "{path} 没有声明任何 handoff 页面：没有原子接口配置 pagePath，也没有页面元数据。未写入任何文件。",
)
APIS_WITHOUT_PAGE = Text(
    "These APIs declare no handoff page, so the plan has no case for them: {names}.",
    "以下原子接口没有声明 handoff 页面，计划中没有对应的用例：{names}。",
)
PAGES_MISSING = Text(
    "These handoff pages are not in app.json: {names}.",
    "以下 handoff 页面不在 app.json 中：{names}。",
)


@dataclass(frozen=True)
class Started:
    written: tuple[Path, ...]
    kept: tuple[Path, ...]
    """These files were there already."""
    cases: int
    unfilled: int
    """It counts the cases with a query value for the user to fill in."""
    warnings: tuple[Message, ...]
    upload_rules: tuple[UploadRule, ...] = ()


def start_project(path: Path, folder: Path, lang: Lang, cases: Path | None = None) -> Started:
    """`cases` is WeChat's test-case file. Its workbook is written even for a project with no handoff page."""
    project = load_project(path)
    entries = entrances(project)
    imported = import_cases(cases, project, lang) if cases else None
    if not entries and not imported:
        raise UsageError(NO_HANDOFFS(path=path))
    texts: dict[Path, str | bytes] = {folder / PLAN_FILE: plan_text(project, entries, lang)} if entries else {}
    texts[folder / FILE_NAME] = settings_text(lang) + proposal_text(project, lang)
    if imported:
        texts[folder / TURNS_FILE] = imported.workbook
    kept = tuple(filter(os.path.lexists, texts))
    written = tuple(file for file in texts if file not in kept)
    for file in written:
        write_atomic(file, texts[file])
    warnings = list(imported.warnings if imported else ())
    planned = {entry.name for entry in entries}
    if without := [api.name for api in project.apis if api.name not in planned]:
        warnings.append(APIS_WITHOUT_PAGE(names=joined(without)))
    if missing := sorted(page for page in project.handoff_pages if not project.has_page(page)):
        warnings.append(PAGES_MISSING(names=joined(missing)))
    unfilled = sum(bool(entry.blanks) for entry in entries)
    return Started(written, kept, len(entries), unfilled, tuple(warnings), imported.rules if imported else ())

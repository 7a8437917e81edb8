"""A mini-program project to a first plan and settings file."""

import os
from dataclasses import dataclass
from pathlib import Path

from fluency.capture.starter import handoffs, plan_text, settings_text
from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import Lang, Message
from fluency.project import load_project
from fluency.settings import FILE_NAME

PLAN_FILE = "plan.yaml"


@dataclass(frozen=True)
class Started:
    written: tuple[Path, ...]
    kept: tuple[Path, ...]
    """Files that were there already."""
    cases: int
    unfilled: int
    """Cases with a query value for the user to fill in."""
    warnings: tuple[Message, ...]


def start_project(path: Path, folder: Path, lang: Lang) -> Started:
    project = load_project(path)
    entries = handoffs(project)
    if not entries:
        raise UsageError("capture.no-handoffs", path=path)
    texts = {folder / PLAN_FILE: plan_text(project, entries, lang), folder / FILE_NAME: settings_text(project, lang)}
    kept = tuple(filter(os.path.lexists, texts))
    written = tuple(file for file in texts if file not in kept)
    for file in written:
        write_atomic(file, texts[file])
    warnings = []
    if without := [api.name for api in project.apis if not api.page]:
        warnings.append(Message("capture.apis-without-page", {"names": ", ".join(without)}))
    if project.routes is not None and (missing := sorted(project.handoff_pages - project.routes)):
        warnings.append(Message("capture.pages-missing", {"names": ", ".join(missing)}))
    return Started(written, kept, len(entries), sum(bool(entry.blanks) for entry in entries), tuple(warnings))

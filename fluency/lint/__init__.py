"""The seven document rules, and the limits beside them."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from fluency.lint import limits
from fluency.lint.documents import Documents
from fluency.lint.faults import Fault
from fluency.lint.markdown import Markdown, read_markdown
from fluency.lint.rules import confirmation, contradictions, failures, missing_apis, parameters, platform, promises
from fluency.messages import Lang, say
from fluency.project import SKILL_FILE, Project
from fluency.values.scores import Finding

RULES: Mapping[int, Callable[[Documents], Iterable[Fault]]] = {
    1: missing_apis.check,
    2: confirmation.check,
    3: parameters.check,
    4: promises.check,
    5: failures.check,
    6: platform.check,
    7: contradictions.check,
}
NEED_UNDERSTANDING = (2, 3, 4, 5, 6, 7)
"""Patterns find these rules' usual forms only."""

_MAX_QUOTE = 200


def lint_project(project: Project, aliases: Mapping[str, str], lang: Lang) -> list[Finding]:
    prompt = _markdown_at(project.instruction)
    shared = [passage for block in prompt.blocks for passage in block.passages] if prompt else []
    unscored = [*limits.project_faults(project), *(prompt.faults if prompt else ())]
    findings = [_finding(project, None, None, fault, lang) for fault in unscored]
    # Only skills are scored, so what the shared prompt says is for a person to look at.
    findings += [_finding(project, None, 6, replace(f, severity="warning"), lang) for f in platform.conflicts(shared)]
    for skill in project.skills:
        markdown = _markdown_at(skill.folder / SKILL_FILE)
        documents = Documents(project, skill, markdown, aliases, shared)
        unscored = [*limits.skill_faults(project, skill), *(markdown.faults if markdown else ())]
        findings += [_finding(project, skill.name, None, fault, lang) for fault in unscored]
        for rule, check in RULES.items():
            findings += [_finding(project, skill.name, rule, fault, lang) for fault in check(documents)]
    return in_order(findings)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda each: (each.file, each.line or 0, each.rule or 0))


def shown_path(project: Project, path: Path) -> str:
    """Relative to the folder that the user named, so that a finding is the same on every machine."""
    return Path(os.path.relpath(path, project.root)).as_posix()


def _markdown_at(path: Path | None) -> Markdown | None:
    return read_markdown(path) if path and path.is_file() else None


def _finding(project: Project, skill: str | None, rule: int | None, fault: Fault, lang: Lang) -> Finding:
    path, line, quote = fault.place
    return Finding(
        rule=rule,
        code=fault.code,
        severity=fault.severity,
        skill=skill,
        api=fault.api,
        file=shown_path(project, path),
        line=line,
        message=say(f"lint.{fault.code}", lang, api=fault.api, **fault.params),
        quote=quote and quote[:_MAX_QUOTE],
        fix=say(f"lint.fix-{fault.code}", lang, **fault.params),
    )

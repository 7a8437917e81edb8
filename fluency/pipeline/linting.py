"""A project through the document rules and, if one is set up, the judge."""

from collections.abc import Callable
from pathlib import Path

from fluency.judge.client import Judge, NoAnswer, open_judge
from fluency.judge.documents import judge_skill
from fluency.lint import NEED_UNDERSTANDING, in_order, lint_project
from fluency.messages import Lang, say
from fluency.project import Project, load_project
from fluency.settings import Settings
from fluency.values.findings import LintResult


def lint_path(
    path: Path, *, settings: Settings, lang: Lang, progress: Callable[[int, int], None] | None = None
) -> LintResult:
    return lint(load_project(path), open_judge(settings.judge), settings=settings, lang=lang, progress=progress)


def lint(
    project: Project,
    judge: Judge | None,
    *,
    settings: Settings,
    lang: Lang,
    progress: Callable[[int, int], None] | None = None,
) -> LintResult:
    findings = lint_project(project, settings.lint.aliases, lang)
    notes, unread = [], judge is None
    if judge:
        readings = judge.each(lambda skill: judge_skill(judge, project, skill, lang), project.skills, progress)
        seen = {(each.rule, each.file, each.line) for each in findings if each.severity == "error"}
        dropped = 0
        for skill, reading in zip(project.skills, readings, strict=True):
            if isinstance(reading, NoAnswer):
                notes.append(say("lint.judge-fault", lang, skill=skill.name, fault=reading.fault))
                unread = True
            else:
                findings += [each for each in reading.findings if (each.rule, each.file, each.line) not in seen]
                dropped += reading.dropped
        if dropped:
            notes.append(say("lint.judge-misquoted", lang, count=dropped))
    if not project.skills:
        notes.append(say("score.note-no-skills", lang))
    elif unread:
        notes.append(say("lint.partly-checked", lang, rules=", ".join(map(str, NEED_UNDERSTANDING))))
    if project.app is None:
        notes.append(say("lint.routes-unchecked", lang))
    else:
        names = {api.name for api in project.apis}
        dangling = ((alias, target) for alias, target in settings.lint.aliases.items() if target not in names)
        notes += [say("lint.dangling-alias", lang, alias=alias, target=target) for alias, target in dangling]
    failed = any(finding.severity == "error" for finding in findings)
    return LintResult(
        status="failed" if failed else "incomplete" if not project.skills or (judge and unread) else "passed",
        skills=len(project.skills),
        apis=len(project.apis),
        findings=tuple(in_order(findings)),
        partly_checked=NEED_UNDERSTANDING if unread else (),
        judge_model=judge.model if judge else None,
        notes=tuple(notes),
    )

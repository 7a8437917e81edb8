"""A project through the document rules and, if one is set up, the judge."""

from collections.abc import Callable
from pathlib import Path

from fluency.judge.client import Judge, NoAnswer, open_judge
from fluency.judge.documents import judge_skill
from fluency.lint import NEED_UNDERSTANDING, in_order, lint_project
from fluency.messages import Lang, Text
from fluency.project import Project, load_project
from fluency.settings import Settings
from fluency.values.findings import LintResult

JUDGE_FAULT = Text("The judge did not read {skill}: {fault}", "评判模型未能检测 {skill}：{fault}")
JUDGE_MISQUOTED = Text(
    "Findings of the judge that were dropped, because their words are not in the file: {count}.",
    "评判模型有 {count} 条发现引用的文字不在文件中，已丢弃。",
)
NOTE_NO_SKILLS = Text(
    "The project has no skill. List its skills under agent.skills in app.json.",
    "项目中没有 SKILL。请在 app.json 的 agent.skills 中声明。",
)
PARTLY_CHECKED = Text(
    "Rules {rules} were only partly checked: without a model, only their usual wordings are found.",
    "规则 {rules} 只做了部分检测：不使用模型时，只能发现常见的写法。",
)
ROUTES_UNCHECKED = Text(
    "Handoff pages were not checked, because there is no app.json.",
    "没有 app.json，未检查 handoff 页面是否存在。",
)
DANGLING_ALIAS = Text(
    "The alias {alias} in [lint.aliases] stands for {target}, which is in no mcp.json here.",
    "[lint.aliases] 中的别名 {alias} 指向 {target}，但 mcp.json 中没有该接口。",
)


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
                notes.append(JUDGE_FAULT(skill=skill.name, fault=reading.fault).text(lang))
                unread = True
            else:
                findings += [each for each in reading.findings if (each.rule, each.file, each.line) not in seen]
                dropped += reading.dropped
        if dropped:
            notes.append(JUDGE_MISQUOTED(count=dropped).text(lang))
    if not project.skills:
        notes.append(NOTE_NO_SKILLS().text(lang))
    elif unread:
        notes.append(PARTLY_CHECKED(rules=", ".join(map(str, NEED_UNDERSTANDING))).text(lang))
    if project.app is None:
        notes.append(ROUTES_UNCHECKED().text(lang))
    else:
        names = {api.name for api in project.apis}
        dangling = ((alias, target) for alias, target in settings.lint.aliases.items() if target not in names)
        notes += [DANGLING_ALIAS(alias=alias, target=target).text(lang) for alias, target in dangling]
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

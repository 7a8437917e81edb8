"""Takes a project through the document rules and, if one is set up, the judge."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from fluency import scoring
from fluency.lint import NEED_UNDERSTANDING, in_order, lint_project
from fluency.messages import Lang, Message, Text, joined
from fluency.metrics.quality import quality_items
from fluency.model_judge.client import NoAnswer
from fluency.model_judge.documents import judge_skill
from fluency.model_judge.judge import Judge, open_judge
from fluency.project import Project, load_project
from fluency.settings import Settings
from fluency.values.findings import LintResult
from fluency.values.scores import Finding, Metric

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
    "Rules {rules} were only partly checked: without a model, only their usual wordings are found. "
    "Turn on the model judge for the rest.",
    "规则 {rules} 只做了部分检测：不使用模型时，只能发现常见的写法，其余需启用评判模型。",
)
ROUTES_UNCHECKED = Text(
    "Handoff pages were not checked, because there is no app.json.",
    "没有 app.json，未检查 handoff 页面是否存在。",
)
DANGLING_ALIAS = Text(
    "The alias {alias} in [lint.aliases] stands for {target}, which is in no mcp.json here.",
    "[lint.aliases] 中的别名 {alias} 指向 {target}，但 mcp.json 中没有该接口。",
)
WITH_WARNINGS = Text(
    "If the warnings under the seven rules counted, the document score would be {score}.",
    "若平台对提醒也扣分，文档质量分为 {score}。",
)
WITH_WARNINGS_MISSES = Text(
    "If the warnings under the seven rules counted, the document score would be {score}, "
    "which misses the pass mark of {mark}. The platform may count them, so mend them too.",
    "若平台对提醒也扣分，文档质量分为 {score}，低于及格线 {mark}。平台可能对它们扣分，建议一并修正。",
)

Progress = Callable[[int, int], None]


def lint_path(path: Path, *, settings: Settings, lang: Lang, progress: Progress | None = None) -> LintResult:
    return lint(load_project(path), open_judge(settings.judge), settings=settings, lang=lang, progress=progress)


def lint(
    project: Project, judge: Judge | None, *, settings: Settings, lang: Lang, progress: Progress | None = None
) -> LintResult:
    """`lang` is the language that a model judge answers in."""
    findings = lint_project(project, settings.lint.aliases)
    notes: list[Message] = []
    unread = judge is None
    if judge:
        readings = judge.each(lambda skill: judge_skill(judge, project, skill, lang), project.skills, progress)
        claimed, dropped = [], 0
        for skill, reading in zip(project.skills, readings, strict=True):
            if isinstance(reading, NoAnswer):
                notes.append(JUDGE_FAULT(skill=skill.name, fault=reading.fault))
                unread = True
            else:
                claimed += reading.findings
                dropped += reading.dropped
        findings = _with_claims(findings, claimed)
        notes += [JUDGE_MISQUOTED(count=dropped)] if dropped else []
    quality = _quality(project, findings)
    failed = any(finding.severity == "error" for finding in findings)
    return LintResult(
        status="failed" if failed else "incomplete" if not project.skills or (judge and unread) else "passed",
        skills=len(project.skills),
        apis=len(project.apis),
        score=quality.score,
        score_if_warnings_counted=quality.score_if_warnings_counted,
        findings=tuple(in_order(findings)),
        partly_checked=NEED_UNDERSTANDING if unread else (),
        judge_model=judge.model if judge else None,
        notes=(*quality.notes, *notes, *_limits(project, settings, unread=unread)),
    )


def _with_claims(own: Sequence[Finding], claimed: Sequence[Finding]) -> list[Finding]:
    """Where the rules and the judge fault one line under one rule, the surer finding stands, and else the rules'."""

    def lines(findings: Sequence[Finding], *severities: str) -> set[tuple[int | None, str, int | None]]:
        return {(each.rule, each.file, each.line) for each in findings if each.severity in severities}

    overruled = lines(claimed, "error") - lines(own, "error")
    taken = lines(own, "error", "warning") - overruled
    kept = [each for each in own if (each.rule, each.file, each.line) not in overruled]
    return kept + [each for each in claimed if (each.rule, each.file, each.line) not in taken]


def _quality(project: Project, findings: Sequence[Finding]) -> Metric:
    """Gives the document score, and what it would be if the platform counts the warnings too."""
    metric = scoring.score_items("quality", quality_items(project, findings))
    strict = scoring.score_items("quality", quality_items(project, findings, count_warnings=True))
    metric = replace(metric, score_if_warnings_counted=strict.score)
    if strict.exact == metric.exact:
        return metric
    note = WITH_WARNINGS_MISSES if strict.rating == "insufficient" else WITH_WARNINGS
    return replace(metric, notes=(note(score=strict.score, mark=scoring.BANDS["quality"].passing),))


def _limits(project: Project, settings: Settings, *, unread: bool) -> list[Message]:
    """Says what was not checked, or not wholly."""
    notes = []
    if not project.skills:
        notes.append(NOTE_NO_SKILLS())
    elif unread:
        notes.append(PARTLY_CHECKED(rules=joined(map(str, NEED_UNDERSTANDING))))
    if project.app is None:
        return [*notes, ROUTES_UNCHECKED()]
    names = {api.name for api in project.apis}
    dangling = ((alias, target) for alias, target in settings.lint.aliases.items() if target not in names)
    return notes + [DANGLING_ALIAS(alias=alias, target=target) for alias, target in dangling]

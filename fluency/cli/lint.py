"""The `fluency lint` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, progress_bar, running, show_json
from fluency.cli.output import show_result
from fluency.cli.usage import helps
from fluency.messages import Lang, Message, Text, worded
from fluency.report.lines import Line, Section
from fluency.settings import load_settings
from fluency.values.findings import LintResult
from fluency.values.places import Place
from fluency.values.scores import Finding

JUDGING = Text("Judging", "评判中")
UNSCORED = Text("not scored", "不计分")
RULE = Text("rule {rule}", "规则 {rule}")
SEVERITIES = {"error": Text("error", "错误"), "warning": Text("warning", "提醒")}
HEADINGS = {"error": Text("Errors", "错误"), "warning": Text("Warnings", "提醒")}
# Further notes are each about one skill or alias, and may be many.
NOTES_SHOWN = 4
SCORE = Text("Document score: {score}.", "文档质量分 {score}。")
FIX = Text("Fix: {fix}", "建议：{fix}")
SUMMARY = Text(
    "Skills: {skills}. APIs: {apis}. Errors: {errors}. Warnings: {warnings}.",
    "SKILL {skills} 个，接口 {apis} 个；错误 {errors} 个，提醒 {warnings} 个。",
)


def command(
    project: Annotated[
        Path,
        typer.Argument(
            metavar="PROJECT",
            help=helps("A mini-program project, or one skill's folder.", "小程序项目，或单个 SKILL 的文件夹。"),
        ),
    ],
    format: options.FormatOption = options.Format.text,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
    verbose: options.VerboseOption = False,
) -> None:
    from fluency.pipeline.linting import lint_path

    with running(language) as lang:
        settings = load_settings(config)
        with progress_bar(JUDGING().text(lang)) as progress:
            result = lint_path(project, settings=settings, lang=lang, progress=progress)
        if format == options.Format.json:
            show_json(asdict(worded(result, lang)))
        else:
            result = worded(result, lang)
            further = result.notes[NOTES_SHOWN:]
            show_result(_sections(result, lang), _outcome(result, lang), lang, verbose=verbose, warnings=further)
        raise typer.Exit(EXIT_CODES[result.status])


def _sections(result: LintResult, lang: Lang) -> list[Section]:
    """Errors get their room first, since only they fail the command."""
    sections = []
    for severity, heading in HEADINGS.items():
        entries = [_entry(finding, lang) for finding in result.findings if finding.severity == severity]
        sections.append(Section(heading().text(lang), entries, first=len(entries) if severity == "error" else 0))
    return sections


def _entry(finding: Finding, lang: Lang) -> list[Line]:
    rule = UNSCORED().text(lang) if finding.rule is None else RULE(rule=finding.rule).text(lang)
    # A code is an English word, so only JSON has it in both languages.
    label = Message(f"{rule}, {finding.code}", rule).text(lang)
    severity = SEVERITIES[finding.severity]().text(lang)
    return [
        Line(f"{Place(finding.file, finding.line)}: {severity} [{label}] {finding.message}", rows=3),
        *([Line(f"    > {finding.quote}", "dim", rows=1)] if finding.quote else []),
        Line(f"    {FIX(fix=finding.fix).text(lang)}"),
    ]


def _outcome(result: LintResult, lang: Lang) -> list[Line]:
    errors = sum(finding.severity == "error" for finding in result.findings)
    summary = SUMMARY(skills=result.skills, apis=result.apis, errors=errors, warnings=len(result.findings) - errors)
    score = [] if result.score is None else [Line(SCORE(score=result.score).text(lang))]
    return [Line(summary.text(lang), "bold"), *score, *map(Line, result.notes[:NOTES_SHOWN])]

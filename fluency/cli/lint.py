"""fluency lint"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, progress_bar, running, show, show_json
from fluency.cli.usage import helps
from fluency.messages import Lang, Message, Text, worded
from fluency.settings import load_settings
from fluency.values.findings import LintResult
from fluency.values.text import printable

JUDGING = Text("Judging", "评判中")
UNSCORED = Text("not scored", "不计分")
RULE = Text("rule {rule}", "规则 {rule}")
SEVERITIES = {"error": Text("error", "错误"), "warning": Text("warning", "提醒")}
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
) -> None:
    from fluency.pipeline.linting import lint_path

    with running(language) as lang:
        settings = load_settings(config)
        with progress_bar(JUDGING().text(lang)) as progress:
            result = lint_path(project, settings=settings, lang=lang, progress=progress)
        if format == options.Format.json:
            show_json(asdict(worded(result, lang)))
        else:
            show("\n".join(map(printable, _lines(worded(result, lang), lang))))
        raise typer.Exit(EXIT_CODES[result.status])


def _lines(result: LintResult, lang: Lang) -> list[str]:
    lines = []
    for finding in result.findings:
        place = finding.file if finding.line is None else f"{finding.file}:{finding.line}"
        rule = UNSCORED().text(lang) if finding.rule is None else RULE(rule=finding.rule).text(lang)
        # A code is an English word. JSON has it in both languages.
        label = Message(f"{rule}, {finding.code}", rule).text(lang)
        lines.append(f"{place}: {SEVERITIES[finding.severity]().text(lang)} [{label}] {finding.message}")
        if finding.quote:
            lines.append(f"    > {finding.quote}")
        lines += [f"    {FIX(fix=finding.fix).text(lang)}", ""]
    errors = sum(finding.severity == "error" for finding in result.findings)
    counts = {"skills": result.skills, "apis": result.apis, "warnings": len(result.findings) - errors}
    lines.append(SUMMARY(errors=errors, **counts).text(lang))
    if result.score is not None:
        lines.append(SCORE(score=result.score).text(lang))
    return [*lines, *result.notes]

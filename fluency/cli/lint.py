"""fluency lint"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, progress_bar, running, show, show_json
from fluency.messages import Lang, say
from fluency.settings import load_settings
from fluency.values.findings import LintResult
from fluency.values.text import printable


def command(
    project: Annotated[Path, typer.Argument(help="A mini-program project, or one skill's folder.")],
    format: options.FormatOption = options.Format.text,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    """Check SKILL.md and mcp.json against WeChat's seven document rules."""
    from fluency.pipeline.linting import lint_path

    with running(language) as lang:
        settings = load_settings(config)
        with progress_bar(say("score.judging", lang)) as progress:
            result = lint_path(project, settings=settings, lang=lang, progress=progress)
        if format == options.Format.json:
            show_json(asdict(result))
        else:
            show("\n".join(map(printable, _lines(result, lang))))
        raise typer.Exit(EXIT_CODES[result.status])


def _lines(result: LintResult, lang: Lang) -> list[str]:
    lines = []
    for finding in result.findings:
        place = finding.file if finding.line is None else f"{finding.file}:{finding.line}"
        rule = say("lint.unscored", lang) if finding.rule is None else say("lint.rule", lang, rule=finding.rule)
        lines.append(f"{place}: {say(f'lint.{finding.severity}', lang)} [{rule}, {finding.code}] {finding.message}")
        if finding.quote:
            lines.append(f"    > {finding.quote}")
        lines += [f"    {say('lint.fix', lang, fix=finding.fix)}", ""]
    errors = sum(finding.severity == "error" for finding in result.findings)
    counts = {"skills": result.skills, "apis": result.apis, "warnings": len(result.findings) - errors}
    return [*lines, say("lint.summary", lang, errors=errors, **counts), *result.notes]

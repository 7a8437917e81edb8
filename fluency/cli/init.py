"""fluency init"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import running, show, show_json, warn
from fluency.messages import say
from fluency.values.text import printable


def command(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="The mini-program project's folder.")],
    out: Annotated[Path, typer.Option("--out", help="Write plan.yaml and fluency.toml to this folder.")] = Path(),
    format: options.FormatOption = options.Format.text,
    language: options.LangOption = None,
) -> None:
    """Write a capture plan and fluency.toml from a mini-program project. Nothing is overwritten."""
    with running(language) as lang:
        from fluency.pipeline.initialising import PLAN_FILE, start_project

        started = start_project(project, out, lang)
        for warning in started.warnings:
            warn(warning.text(lang), lang)
        if format == options.Format.json:
            written, kept = ([file.as_posix() for file in files] for files in (started.written, started.kept))
            show_json({"schema_version": 1, "written": written, "kept": kept})
            return
        lines = [say("capture.wrote", lang, path=file) for file in started.written]
        lines += [say("capture.kept", lang, path=file) for file in started.kept]
        if (plan := out / PLAN_FILE) in started.written:
            lines.append(say("capture.plan-summary", lang, cases=started.cases, unfilled=started.unfilled))
            lines.append(say("capture.next", lang, plan=plan))
        show("\n".join(map(printable, lines)))

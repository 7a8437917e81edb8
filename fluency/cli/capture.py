"""fluency capture"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, progress_bar, running, show, show_json
from fluency.cli.output import finish, show_warnings
from fluency.cli.usage import helps
from fluency.messages import Text, common, worded
from fluency.messages.shell import shell_word
from fluency.pipeline.assessing import Assessor, Flags
from fluency.pipeline.loading import select_run
from fluency.values.run import RUN_FILE
from fluency.values.text import printable

CAPTURING = Text("Capturing", "采集中")
DONE = Text(
    "Recorded {recorded}, excluded {excluded}. To judge the run: fluency check {path}",
    "已采集 {recorded} 项，剔除 {excluded} 项。检测请运行：fluency check {path}",
)


class Driver(StrEnum):
    browser = "browser"
    devtools = "devtools"
    simulator = "simulator"


def command(
    plan: Annotated[
        Path,
        typer.Argument(
            metavar="PLAN", help=helps("The capture plan, in YAML or JSON.", "采集计划，YAML 或 JSON 格式。")
        ),
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="RUN", help=helps("The folder to record the run in.", "保存记录的文件夹。"))
    ],
    driver: Annotated[
        Driver,
        typer.Option(
            help=helps(
                "A site in Chromium, WeChat DevTools, or the project's source in our simulator.",
                "在 Chromium 中打开网页、使用微信开发者工具，或在内置模拟器中运行源码。",
            )
        ),
    ] = Driver.browser,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help=helps("Then judge the run, and write its report there.", "采集后立即检测，并把报告写入同一文件夹。"),
        ),
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=64, help=helps("Cases captured at once. Default: 4.", "同时采集的用例数。默认为 4。")),
    ] = None,
    format: options.FormatOption = options.Format.text,
    verbose: options.VerboseOption = False,
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        from fluency.pipeline.capturing import capture_plan
        from fluency.report.writing import refuse_foreign_files

        assessor = Assessor(Flags(lang=lang, config=config))
        settings = assessor.settings
        if workers:
            settings = replace(settings, capture=replace(settings.capture, workers=workers))
        if check:
            refuse_foreign_files(out)
        with progress_bar(CAPTURING().text(lang)) as progress:
            captured = capture_plan(plan, out, driver=driver.value, settings=settings, progress=progress)
        if check:
            with progress_bar(common.CHECKING().text(lang)) as progress:
                report = assessor.check(select_run([out / RUN_FILE]), progress)
            report = replace(report, warnings=(*worded(captured.warnings, lang), *report.warnings))
            finish(report, format=format, out=out, separate_assets=False, verbose=verbose)
        show_warnings(worded([*captured.exclusions, *captured.warnings], lang), lang, verbose=verbose)
        counts = {"recorded": captured.recorded, "excluded": captured.excluded}
        if format == options.Format.json:
            show_json({"schema_version": 1, "run": (out / RUN_FILE).as_posix(), **counts})
        else:
            show(printable(DONE(path=shell_word(out), **counts).text(lang)))
        raise typer.Exit(0 if captured.recorded else EXIT_CODES["incomplete"])

"""fluency capture"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import EXIT_CODES, progress_bar, running, show, show_json, warn
from fluency.cli.output import finish
from fluency.cli.usage import helps
from fluency.messages import Text, common
from fluency.messages.shell import shell_word
from fluency.pipeline.checking import check_run
from fluency.pipeline.loading import select_run
from fluency.pipeline.options import judging_options
from fluency.pipeline.reporting import in_language, load_policy
from fluency.pipeline.verdicts import Judging
from fluency.settings import load_settings
from fluency.values.run import RUN_FILE
from fluency.values.text import printable

CAPTURING = Text("Capturing", "采集中")
DONE = Text(
    "Recorded {recorded}, excluded {excluded}. To judge the run: fluency check {path} --thorough",
    "已采集 {recorded} 项，剔除 {excluded} 项。检测请运行：fluency check {path} --thorough",
)


class Driver(StrEnum):
    browser = "browser"
    devtools = "devtools"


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
            help=helps("Chromium, or the simulator of WeChat DevTools.", "使用 Chromium，或微信开发者工具的模拟器。")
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
    config: options.ConfigOption = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        from fluency.pipeline.capturing import capture_plan

        settings = load_settings(config)
        with progress_bar(CAPTURING().text(lang)) as progress:
            captured = capture_plan(
                plan,
                out,
                driver="browser" if driver == Driver.browser else "devtools",
                settings=replace(settings.capture, workers=workers or settings.capture.workers),
                progress=progress,
            )
        for warning in captured.warnings if check else (*captured.warnings, *captured.exclusions):
            warn(warning.text(lang), lang)
        if check:
            with progress_bar(common.CHECKING().text(lang)) as progress:
                judging = Judging(judging_options(settings, "thorough"), progress=progress)
                report = check_run(select_run([out / RUN_FILE]), judging, load_policy(settings, None, None))
            finish(in_language(report, lang), format=format, out=out, separate_assets=False)
        counts = {"recorded": captured.recorded, "excluded": captured.excluded}
        if format == options.Format.json:
            show_json({"schema_version": 1, "run": (out / RUN_FILE).as_posix(), **counts})
        else:
            show(printable(DONE(path=shell_word(out), **counts).text(lang)))
        raise typer.Exit(0 if captured.recorded else EXIT_CODES["incomplete"])

"""fluency add"""

from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import running, show
from fluency.cli.usage import helps
from fluency.errors import UsageError
from fluency.messages import Text, joined
from fluency.messages.shell import shell_word
from fluency.values.text import printable

ADDED = Text(
    'Added the must-pass case "{case}" to {plan}. Commit that file, and run it with --plan {argument}',
    "已把必过用例“{case}”加入 {plan}。请提交该文件，并在运行时加上 --plan {argument}",
)
ALREADY_THERE = Text('{plan} has it already, as "{case}".', "{plan} 中已有该用例：“{case}”。")
NOTHING_FAILED = Text(
    "No turn failed. To add one that passed, name its case and --turn.",
    "没有未通过的轮次。如需加入已通过的轮次，请指定用例和 --turn。",
)
DID_NOT_FAIL = Text(
    'No turn of "{case}" failed. These cases did: {failed}.', "用例“{case}”没有未通过的轮次。未通过的用例：{failed}。"
)
TURN_NEEDS_CASE = Text("--turn needs a case.", "使用 --turn 时须指定用例。")


def command(
    report: Annotated[
        Path,
        typer.Argument(
            metavar="REPORT",
            parser=options.path,
            help=helps("The folder that `fluency run` wrote.", "fluency run 写入的文件夹。"),
        ),
    ],
    case: Annotated[
        str | None,
        typer.Argument(metavar="CASE", help=helps("Default: every case that failed.", "默认为所有未通过的用例。")),
    ] = None,
    turn: Annotated[
        int | None,
        typer.Option(min=1, help=helps("Default: the case's first failed turn.", "默认为该用例第一个未通过的轮次。")),
    ] = None,
    plan: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=helps(
                "The team's plan. Default: the one that the run was given, else plan.yaml in the project.",
                "团队的计划。默认为运行时指定的计划，否则为项目中的 plan.yaml。",
            ),
        ),
    ] = None,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        from fluency.report.reading import read_report
        from fluency.running.keeping import failed_turns, keep_turn

        stored = read_report(report)
        failed = failed_turns(stored)
        if turn and not case:
            raise UsageError(TURN_NEEDS_CASE())
        if not (turn or failed):
            raise UsageError(NOTHING_FAILED())
        if case and not turn and case not in failed:
            raise UsageError(DID_NOT_FAIL(case=case, failed=joined(failed)))
        for name, number in ({case: turn or failed[case]} if case else failed).items():
            kept = keep_turn(report if report.is_dir() else report.parent, name, number, plan)
            text = ADDED if kept.added else ALREADY_THERE
            show(printable(text(case=kept.case, plan=kept.plan, argument=shell_word(kept.plan)).text(lang)))

"""fluency init"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli import options
from fluency.cli.console import running, show, show_json, warn
from fluency.cli.usage import helps
from fluency.messages import Text, common, worded
from fluency.messages.shell import shell_word
from fluency.values.text import printable

WROTE = Text("Wrote {path}", "已写入 {path}")
KEPT = Text("Kept {path}, which already exists", "{path} 已存在，未改动")
PLAN_SUMMARY = Text(
    "Cases: {cases}. Cases with a FILL_ME to replace, which are excluded until then: {unfilled}.",
    "共 {cases} 个用例，其中 {unfilled} 个含有待填写的 FILL_ME，填写前会被剔除。",
)
NEXT = Text(
    "To run it from source, with no plan needed: fluency run {project} --out out",
    "从源码运行（无需计划）：fluency run {project} --out out",
)
IN_DEVTOOLS = Text(
    "To open the plan's pages in DevTools: fluency capture {plan} --out run --driver devtools --check",
    "在开发者工具中打开计划中的页面：fluency capture {plan} --out run --driver devtools --check",
)
UPLOAD_RULES = Text(
    "WeChat's upload rules, which a review enforces and a self-test does not:",
    "微信的上传规则（提审时必须满足，自测时仅作提示）：",
)
RULE_STATUS = {
    "met": Text("Met", "符合"),
    "broken": Text("Not met", "不符合"),
    "not-checked": Text("Cannot be checked offline", "无法离线检查"),
}
FILL_IN = Text(
    "Fill in each reply and screenshot, and run: fluency score {sheet} --project {project}",
    "请填写每行的回复和截图，然后运行：fluency score {sheet} --project {project}",
)


def command(
    project: Annotated[
        Path,
        typer.Argument(metavar="PROJECT", help=helps("The mini-program project's folder.", "小程序项目的文件夹。")),
    ],
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            help=helps(
                "Write plan.yaml and fluency.toml to this folder.", "把 plan.yaml 和 fluency.toml 写入该文件夹。"
            ),
        ),
    ] = Path(),
    cases: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=helps(
                "Check WeChat's test-case file, and write its intents to turns.xlsx.",
                "检查微信的测试用例文件，并把其中的意图写入 turns.xlsx。",
            ),
        ),
    ] = None,
    format: options.FormatOption = options.Format.text,
    language: options.LangOption = None,
) -> None:
    with running(language) as lang:
        from fluency.capture.plan import PLAN_FILE
        from fluency.pipeline.importing_cases import TURNS_FILE
        from fluency.pipeline.initialising import start_project

        started = start_project(project, out, lang, cases)
        for warning in started.warnings:
            warn(warning.text(lang), lang)
        if format == options.Format.json:
            written, kept = ([file.as_posix() for file in files] for files in (started.written, started.kept))
            rules = {"upload_rules": [asdict(worded(rule, lang)) for rule in started.upload_rules]} if cases else {}
            show_json({"schema_version": 1, "written": written, "kept": kept, **rules})
            return
        lines = [WROTE(path=file).text(lang) for file in started.written]
        lines += [KEPT(path=file).text(lang) for file in started.kept]
        if (plan := out / PLAN_FILE) in started.written:
            lines.append(PLAN_SUMMARY(cases=started.cases, unfilled=started.unfilled).text(lang))
            lines.append(NEXT(project=shell_word(project)).text(lang))
            lines.append(IN_DEVTOOLS(plan=shell_word(plan)).text(lang))
        if cases:
            lines += ["", UPLOAD_RULES().text(lang)]
            for rule in started.upload_rules:
                lines.append("  " + common.LABELLED(label=RULE_STATUS[rule.status](), text=rule.message).text(lang))
            lines.append(FILL_IN(sheet=shell_word(out / TURNS_FILE), project=shell_word(project)).text(lang))
        show("\n".join(map(printable, lines)))

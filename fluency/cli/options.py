"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fluency.cli.usage import helps


class Format(StrEnum):
    text = "text"
    json = "json"


class Language(StrEnum):
    en = "en"
    zh = "zh"


def _score(value: float | None) -> float | None:
    # Typer's own range lets NaN through.
    if value is not None and not 0 <= value <= 100:
        raise typer.BadParameter(helps("must be from 0 to 100", "须在 0 到 100 之间"))
    return value


def path(typed: str) -> Path:
    # An unset variable, as in "$SHOTS", would otherwise stand for the working folder.
    if not typed:
        raise typer.BadParameter(helps("must not be empty", "不能为空"))
    return Path(typed)


FormatOption = Annotated[
    Format,
    typer.Option(
        "--format", help=helps("json prints the result and nothing else.", "json 只输出结果，不输出其他内容。")
    ),
]
LangOption = Annotated[
    Language | None,
    typer.Option("--lang", help=helps("Language of the output. Default: the locale's.", "输出的语言。默认跟随系统。")),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        help=helps("Settings file. Default: the nearest fluency.toml.", "设置文件。默认为最近的 fluency.toml。"),
    ),
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        "--out",
        help=helps(
            "Write report.json, report.html, junit.xml and summary.md to this folder.",
            "把 report.json、report.html、junit.xml 和 summary.md 写入该文件夹。",
        ),
    ),
]
AssetsOption = Annotated[
    bool,
    typer.Option(
        "--separate-assets",
        help=helps(
            "Write the page's styles and pictures as files, as Jenkins needs.",
            "把样式和图片写成单独的文件，供 Jenkins 使用。",
        ),
    ),
]
MinScoreOption = Annotated[
    float | None,
    typer.Option(
        "--min-score",
        callback=_score,
        help=helps(
            "Fail below this score, for every metric and for the share of right pages. Default: the pass marks.",
            "任一指标或正确页面的占比低于该分数即不通过。默认为平台的及格线。",
        ),
    ),
]
BaselineOption = Annotated[
    Path | None,
    typer.Option(
        "--baseline",
        help=helps(
            "Also fail on failures that this earlier report.json lacks.",
            "相比这份 report.json 有新增未通过项时也不通过。",
        ),
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        min=1,
        help=helps("Pictures judged at once. Default: every usable core.", "同时检测的图片数。默认为可用的核数。"),
    ),
]
LatestOption = Annotated[
    bool,
    typer.Option(
        "--latest", help=helps("Keep only the newest of several test runs.", "有多次运行时只保留最新的一次。")
    ),
]
IncludeOption = Annotated[
    list[str] | None,
    typer.Option(
        "--include", help=helps("Keep only this name or route. Repeatable.", "只保留该名称或页面路径。可重复。")
    ),
]
ExcludeOption = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude", help=helps("Leave out this name or route. Repeatable.", "排除该名称或页面路径。可重复。")
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", help=helps("A CSV's encoding, such as gbk. Default: UTF-8.", "CSV 的编码，如 gbk。默认为 UTF-8。")
    ),
]
QuickOption = Annotated[
    bool, typer.Option("--quick", help=helps("Take the first look only, and read no text.", "只做初检，不识别文字。"))
]
ThoroughOption = Annotated[
    bool,
    typer.Option(
        "--thorough", help=helps("Read every page. This is the default.", "识别每个页面的文字。这是默认行为。")
    ),
]
SetsOption = Annotated[
    Path | None,
    typer.Option(
        "--sets",
        parser=path,
        metavar="PATH",
        help=helps("Let the answers that review kept in this folder decide.", "以该文件夹中的人工复核结果为准。"),
    ),
]
VerboseOption = Annotated[
    bool,
    typer.Option("--verbose", help=helps("Print every problem and warning.", "输出全部问题和警告。")),
]
FirstReviewOption = Annotated[
    bool,
    typer.Option(
        "--first-review",
        help=helps("Say 通过 or 不通过, as a first review does.", "像首次评测一样给出通过或不通过。"),
    ),
]

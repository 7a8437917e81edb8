"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    text = "text"
    json = "json"


class Language(StrEnum):
    en = "en"
    zh = "zh"


def _score(value: float | None) -> float | None:
    # Typer's own range lets NaN through.
    if value is not None and not 0 <= value <= 100:
        raise typer.BadParameter("must be from 0 to 100")
    return value


FormatOption = Annotated[Format, typer.Option("--format", help="json prints the result and nothing else.")]
LangOption = Annotated[Language | None, typer.Option("--lang", help="Language of the output. Default: the locale's.")]
ConfigOption = Annotated[Path | None, typer.Option("--config", help="Settings file. Default: ./fluency.toml.")]
OutOption = Annotated[
    Path | None, typer.Option("--out", help="Write report.json, report.html, junit.xml and summary.md to this folder.")
]
AssetsOption = Annotated[
    bool, typer.Option("--separate-assets", help="Write the page's styles and pictures as files, as Jenkins needs.")
]
MinScoreOption = Annotated[
    float | None,
    typer.Option("--min-score", callback=_score, help="Fail below this score. Default: the platform's pass mark."),
]
BaselineOption = Annotated[
    Path | None, typer.Option("--baseline", help="Also fail on failures that this earlier report.json lacks.")
]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", min=1, help="Pictures judged at once. Default: every usable core.")
]
LatestOption = Annotated[bool, typer.Option("--latest", help="Keep only the newest of several test runs.")]
IncludeOption = Annotated[list[str] | None, typer.Option("--include", help="Keep only this name or route. Repeatable.")]
ExcludeOption = Annotated[list[str] | None, typer.Option("--exclude", help="Leave out this name or route. Repeatable.")]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", help="A CSV's encoding, such as gbk. Default: UTF-8.")
]
QuickOption = Annotated[bool, typer.Option("--quick", help="Take the first look only, and read no text.")]
ThoroughOption = Annotated[bool, typer.Option("--thorough", help="Read the text of every page.")]
SetsOption = Annotated[
    Path | None, typer.Option("--sets", help="Let the answers that review kept in this folder decide.")
]

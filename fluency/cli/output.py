"""How a command that makes a report ends."""

from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

import typer

from fluency.cli.console import EXIT_CODES, show_json
from fluency.cli.options import Format
from fluency.values.report import Report


def finish(report: Report, *, format: Format, out: Path | None, separate_assets: bool) -> NoReturn:
    """Write and print the report, and exit with its gate's code."""
    show_json(asdict(report))
    raise typer.Exit(EXIT_CODES[report.gate.status])

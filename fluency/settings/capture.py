"""The [capture] table."""

from dataclasses import dataclass

from fluency.settings.base import Table


@dataclass(frozen=True)
class CaptureSettings(Table):
    browser: str | None = None

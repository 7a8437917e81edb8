"""The report: the one value behind every output."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from fluency.messages import Lang
from fluency.values.items import CheckItem
from fluency.values.scores import Metric, Scorecard

SCHEMA_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Gate:
    status: Literal["passed", "failed", "incomplete"]
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    cause: str
    count: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Report:
    schema_version: int = SCHEMA_VERSION
    tool_version: str
    model_version: str
    created_at: str
    root: str
    lang: Lang = "en"
    app_id: str | None = None
    task_id: str | None = None
    task_name: str | None = None
    app_version: str | None = None
    metrics: Mapping[str, Metric]
    scorecard: Scorecard | None = None
    gate: Gate
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()
    items: tuple[CheckItem, ...]

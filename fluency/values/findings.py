"""What `fluency lint` prints."""

from dataclasses import dataclass
from typing import Literal

from fluency.values.scores import Finding


@dataclass(frozen=True, kw_only=True)
class LintResult:
    schema_version: int = 1
    status: Literal["passed", "failed", "incomplete"]
    skills: int
    apis: int
    score: float | None = None
    """The document score, which is performance quality."""
    score_if_warnings_counted: float | None = None
    findings: tuple[Finding, ...]
    partly_checked: tuple[int, ...]
    """The rules that need more understanding than vocabularies have, unless a model read every skill."""
    judge_model: str | None = None
    notes: tuple[str, ...] = ()

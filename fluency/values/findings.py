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
    """This is the document score, which is performance quality."""
    score_if_warnings_counted: float | None = None
    findings: tuple[Finding, ...]
    partly_checked: tuple[int, ...]
    """These rules need more understanding than word lists have. It is empty if a model read every skill."""
    judge_model: str | None = None
    notes: tuple[str, ...] = ()

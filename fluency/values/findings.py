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
    findings: tuple[Finding, ...]
    partly_checked: tuple[int, ...]
    """The rules that need more understanding than patterns have, unless a model read every skill."""
    judge_model: str | None = None
    notes: tuple[str, ...] = ()

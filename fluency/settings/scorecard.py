"""The tables that `lint` and `score` read."""

from dataclasses import dataclass

from fluency.settings.base import Table


@dataclass(frozen=True)
class CoverageSettings(Table):
    pass


@dataclass(frozen=True)
class LintSettings(Table):
    pass


@dataclass(frozen=True)
class JudgeSettings(Table):
    pass


@dataclass(frozen=True)
class ScoreSettings(Table):
    pass

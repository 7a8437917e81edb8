"""fluency.toml."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from fluency.settings.base import Table
from fluency.settings.capture import CaptureSettings
from fluency.settings.gate import GateSettings
from fluency.settings.recording import RecordingSettings
from fluency.settings.review import ReviewSettings
from fluency.settings.scorecard import CoverageSettings, JudgeSettings, LintSettings, ScoreSettings

FILE_NAME = "fluency.toml"


@dataclass(frozen=True)
class Settings(Table):
    gate: GateSettings = field(default_factory=GateSettings)
    capture: CaptureSettings = field(default_factory=CaptureSettings)
    recording: RecordingSettings = field(default_factory=RecordingSettings)
    review: ReviewSettings = field(default_factory=ReviewSettings)
    coverage: CoverageSettings = field(default_factory=CoverageSettings)
    lint: LintSettings = field(default_factory=LintSettings)
    judge: JudgeSettings = field(default_factory=JudgeSettings)
    score: ScoreSettings = field(default_factory=ScoreSettings)


def load_settings(config: Path | None = None) -> Settings:
    """From `config`, else from the working folder's fluency.toml, else the defaults."""
    if config is None and not Path(FILE_NAME).exists():
        return Settings()
    # Imported here, so that a run without settings starts without pydantic.
    from fluency.userfiles.toml_file import read_toml
    from fluency.userfiles.validating import validate

    path = config or Path(FILE_NAME)
    settings = validate(read_toml(path), Settings)
    if sets := settings.review.sets:
        return replace(settings, review=replace(settings.review, sets=str(path.parent / sets)))
    return settings

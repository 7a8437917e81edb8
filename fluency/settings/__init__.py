"""fluency.toml."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from fluency.settings.base import Table
from fluency.settings.capture import CaptureSettings
from fluency.settings.gate import GateSettings
from fluency.settings.recording import RecordingSettings
from fluency.settings.review import ReviewSettings
from fluency.settings.scorecard import AgentSettings, CoverageSettings, JudgeSettings, LintSettings, ScoreSettings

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
    agent: AgentSettings = field(default_factory=AgentSettings)
    score: ScoreSettings = field(default_factory=ScoreSettings)


def find_settings(config: Path | None = None) -> Path | None:
    """Give `config`, or else the nearest fluency.toml in the working folder or above it."""
    here = Path.cwd()
    nearest = next((folder / FILE_NAME for folder in (here, *here.parents) if (folder / FILE_NAME).exists()), None)
    return config or (Path(os.path.relpath(nearest)) if nearest else None)


def load_settings(config: Path | None = None) -> Settings:
    """Read the file that `find_settings` gives. Without one, every setting has its default."""
    if (path := find_settings(config)) is None:
        return Settings()
    # Imported here, so that a run without settings starts without pydantic.
    from fluency.userfiles.toml_file import read_toml
    from fluency.userfiles.validating import validate

    settings = validate(read_toml(path), Settings)
    if sets := settings.review.sets:
        return replace(settings, review=replace(settings.review, sets=str(_sets_folder(sets, path))))
    return settings


def _sets_folder(named: str, file: Path) -> Path:
    """Look beside the file, above it and in the working folder, so that review's advice holds wherever it is pasted."""
    places = (file.parent, *file.parent.resolve().parents, Path())
    return next((place / named for place in places if (place / named).is_dir()), file.parent / named)

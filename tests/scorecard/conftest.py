import json
import shutil

import pytest

import fluency


@pytest.fixture
def sample(repo, tmp_path):
    """A copy of the sample project, with its run."""
    return shutil.copytree(repo / "samples" / "project", tmp_path / "project")


@pytest.fixture
def score(sample, tmp_path):
    """Score turns of one case against the sample project. `toml` replaces the sample's settings."""

    def run(*turns, toml=None, project=sample):
        (sample / "run" / "run.json").write_text(json.dumps({"cases": [{"id": "c", "turns": turns}]}), encoding="utf-8")
        if toml is not None:
            (sample / "fluency.toml").write_text(toml, encoding="utf-8")
        return fluency.score(sample / "run", project=project, config=sample / "fluency.toml", first_review=True)

    return run

import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from fluency.settings import load_settings


def leaves(value, path=()):
    if not isinstance(value, dict | list | tuple):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {where: leaf for key, part in parts for where, leaf in leaves(part, (*path, key)).items()}


@pytest.mark.parametrize("name", ["settings-1.toml", "settings-1-second-release.toml"])
def test_every_setting_of_each_release_is_still_read(name, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)
    path = Path(name)
    written = leaves(tomllib.loads(path.read_text(encoding="utf-8")))
    assert written.items() <= leaves(asdict(load_settings(path))).items()

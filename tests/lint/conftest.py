import json
from pathlib import Path

import pytest
import yaml

from fluency.lint import lint_project
from fluency.project import load_project

CATALOGUE = yaml.safe_load((Path(__file__).parent / "wordings" / "apis.yaml").read_text(encoding="utf-8"))


def _api(name, description, parameters, output=None):
    required = [key[:-1] for key in parameters if key.endswith("!")]
    properties = {key.removesuffix("!"): schema for key, schema in parameters.items()}
    api = {"name": name, "description": description, "_meta": {"ui": {"pagePath": "/pages/index"}}}
    api["inputSchema"] = {"type": "object", "properties": properties, "required": required}
    return api | ({"outputSchema": {"type": "object", "properties": output}} if output else {})


@pytest.fixture
def write_skill(tmp_path):
    """A skill's folder from a SKILL.md and APIs of the catalogue. Keywords replace parts of the first API."""

    def write(skill="", apis=("findParcels",), folder=tmp_path / "parcels", **changes):
        folder.mkdir(parents=True, exist_ok=True)
        listed = [_api(name, **CATALOGUE[name] | (changes if name == apis[0] else {})) for name in apis]
        (folder / "SKILL.md").write_text(f"# 助手\n\n{skill}\n", encoding="utf-8")
        (folder / "mcp.json").write_text(json.dumps({"apis": listed}, ensure_ascii=False, indent=2), encoding="utf-8")
        return folder

    return write


@pytest.fixture
def lint():
    return lambda folder, aliases=None: lint_project(load_project(folder), aliases or {})

"""What the platform refuses outright and does not score: sizes, and handoff pages that do not exist."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fluency.lint.faults import Fault, Place, fault
from fluency.project import SKILL_FILE, Project, Skill

# From WeChat's developer documentation of July 2026.
MAX_SKILLS = 30
MAX_SKILL_BYTES, MAX_INSTRUCTION_BYTES, MAX_PAGE_METADATA_BYTES = 16_000, 10_000, 8_000
MAX_MCP_SIZE = 24_000


def project_faults(project: Project) -> Iterator[Fault]:
    if project.app and len(project.skills) > MAX_SKILLS:
        place = Place(project.app.path, project.app.line(("agent", "skills")))
        yield fault("too-many-skills", place, certain=True, count=len(project.skills), limit=MAX_SKILLS)
    if project.instruction:
        yield from _size(project.instruction, MAX_INSTRUCTION_BYTES)
    if metadata := project.page_metadata:
        yield from _size(metadata.path, MAX_PAGE_METADATA_BYTES)
        for page in project.pages:
            if not project.has_page(page.route):
                place = Place(metadata.path, metadata.line((*page.location, "path")), page.route.lstrip("/"))
                yield fault("missing-page", place, certain=True, page=page.route)


def skill_faults(project: Project, skill: Skill) -> Iterator[Fault]:
    mcp = skill.mcp
    yield from _size(skill.folder / SKILL_FILE, MAX_SKILL_BYTES)
    # The documentation counts bytes, and WeChat's own validator characters.
    compact = json.dumps(_without_output_schemas(mcp.data), ensure_ascii=False, separators=(",", ":"))
    size = len(compact.encode("utf-8", "replace"))
    if len(compact) > MAX_MCP_SIZE:
        yield fault("mcp-too-long", Place(mcp.path, 1), certain=True, size=len(compact), limit=MAX_MCP_SIZE)
    elif size > MAX_MCP_SIZE:
        yield fault("mcp-too-many-bytes", Place(mcp.path, 1), certain=False, size=size, limit=MAX_MCP_SIZE)
    names = Counter(api.name for api in project.apis)
    for api in skill.apis:
        if api.page and not project.has_page(api.page):
            place = Place(mcp.path, mcp.line(api.page_location), api.page.lstrip("/"))
            yield fault("missing-page", place, api.name, certain=True, page=api.page)
        if names[api.name] > 1:
            place = Place(mcp.path, mcp.line((*api.location, "name")), api.name)
            yield fault("duplicate-api", place, api.name, certain=False, name=api.name)


def _size(path: Path, limit: int) -> Iterator[Fault]:
    if not path.is_file():
        yield fault("missing-file", Place(path), certain=True)
    elif (size := path.stat().st_size) > limit:
        yield fault("too-large", Place(path, 1), certain=True, size=size, limit=limit)


def _without_output_schemas(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_output_schemas(inner) for key, inner in value.items() if key != "outputSchema"}
    return [_without_output_schemas(inner) for inner in value] if isinstance(value, list) else value

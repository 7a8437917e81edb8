"""What the platform refuses outright and does not score: sizes, and what a skill must have."""

import json
from collections.abc import Iterator
from pathlib import Path

from fluency.lint.flaws import Flaw, FlawKind, excerpt
from fluency.messages import Text
from fluency.project import SKILL_FILE, Project, Skill

SHORTEN_MCP = Text(
    "Shorten the descriptions, or split the skill. Output schemas and white space do not count.",
    "精简描述或拆分 SKILL。outputSchema 和空白不计入长度。",
)
TOO_MANY_SKILLS = FlawKind(
    "too-many-skills",
    Text("There are {count} skills, over the limit of {limit}.", "共有 {count} 个 SKILL，超过 {limit} 个的上限。"),
    Text("Merge related skills.", "合并相关的 SKILL。"),
)
TOO_LARGE = FlawKind(
    "too-large",
    Text("The file has {size} bytes, over the limit of {limit}.", "文件有 {size} 字节，超过 {limit} 字节的上限。"),
    Text("Shorten it. A Chinese character takes three bytes.", "精简内容。一个汉字占 3 字节。"),
)
MCP_TOO_LONG = FlawKind(
    "mcp-too-long",
    Text(
        "The definitions have {size} characters, over the limit of {limit}.",
        "接口定义有 {size} 个字符，超过 {limit} 的上限。",
    ),
    SHORTEN_MCP,
)
MCP_TOO_MANY_BYTES = FlawKind(
    "mcp-too-many-bytes",
    Text(
        "The definitions have {size} bytes. The documented limit is {limit} bytes; the tools count characters.",
        "接口定义有 {size} 字节。微信文档的上限是 {limit} 字节，但其工具按字符计数。",
    ),
    SHORTEN_MCP,
)
MISSING_FILE = FlawKind(
    "missing-file",
    Text("This file does not exist.", "该文件不存在。"),
    Text("Add it, under exactly this name.", "补上该文件，文件名须完全一致（区分大小写）。"),
)
MCP_NEAR_LIMIT = FlawKind(
    "mcp-near-limit",
    Text(
        "The definitions have {size} characters, close to the limit of {limit}.",
        "接口定义有 {size} 个字符，已接近 {limit} 的上限。",
    ),
    SHORTEN_MCP,
)
NO_DESCRIPTION = FlawKind(
    "missing-description",
    Text(
        "The skill {name} has no description, so the platform cannot register it.",
        "SKILL {name} 没有描述，平台无法注册它。",
    ),
    Text('Say what it does in "description", under agent.skills.', "在 agent.skills 的 description 中写明它的用途。"),
)

# These are from WeChat's developer documentation of July 2026.
MAX_SKILLS = 30
MAX_SKILL_BYTES, MAX_INSTRUCTION_BYTES, MAX_PAGE_METADATA_BYTES = 16_000, 10_000, 8_000
MAX_MCP_SIZE = 24_000
# WeChat's validator warns from this share of the limit.
NEAR_LIMIT = 0.9


def project_flaws(project: Project) -> Iterator[Flaw]:
    if project.app and len(project.skills) > MAX_SKILLS:
        place = excerpt(project, project.app.path, project.app.line(("agent", "skills")))
        yield TOO_MANY_SKILLS.at(place, certain=True, count=len(project.skills), limit=MAX_SKILLS)
    if project.instruction:
        yield from _size(project, project.instruction, MAX_INSTRUCTION_BYTES)
    if metadata := project.page_metadata:
        yield from _size(project, metadata.path, MAX_PAGE_METADATA_BYTES)


def skill_flaws(project: Project, skill: Skill) -> Iterator[Flaw]:
    mcp = skill.mcp
    yield from _size(project, skill.folder / SKILL_FILE, MAX_SKILL_BYTES)
    if project.app and not skill.description:
        place = excerpt(project, project.app.path, project.app.line((*skill.location, "description")), skill.name)
        yield NO_DESCRIPTION.at(place, certain=True, name=skill.name)
    # The documentation counts bytes, and WeChat's own validator characters.
    compact = json.dumps(_without_output_schemas(mcp.data), ensure_ascii=False, separators=(",", ":"))
    size = len(compact.encode("utf-8", "replace"))
    if len(compact) > MAX_MCP_SIZE:
        yield MCP_TOO_LONG.at(excerpt(project, mcp.path, 1), certain=True, size=len(compact), limit=MAX_MCP_SIZE)
    elif size > MAX_MCP_SIZE:
        yield MCP_TOO_MANY_BYTES.at(excerpt(project, mcp.path, 1), certain=False, size=size, limit=MAX_MCP_SIZE)
    elif len(compact) >= NEAR_LIMIT * MAX_MCP_SIZE:
        yield MCP_NEAR_LIMIT.at(excerpt(project, mcp.path, 1), certain=False, size=len(compact), limit=MAX_MCP_SIZE)


def _size(project: Project, path: Path, limit: int) -> Iterator[Flaw]:
    # macOS and Windows open skill.md for SKILL.md, and the platform does not.
    if not path.is_file() or path.name not in (each.name for each in path.parent.iterdir()):
        yield MISSING_FILE.at(excerpt(project, path), certain=True)
    elif (size := path.stat().st_size) > limit:
        yield TOO_LARGE.at(excerpt(project, path, 1), certain=True, size=size, limit=limit)


def _without_output_schemas(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_output_schemas(inner) for key, inner in value.items() if key != "outputSchema"}
    return [_without_output_schemas(inner) for inner in value] if isinstance(value, list) else value

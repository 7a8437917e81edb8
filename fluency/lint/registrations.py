"""Whether the names in mcp.json and the names that the code registers agree. Not part of the document score."""

from collections.abc import Iterator

from fluency.lint.flaws import Flaw, FlawKind, Place
from fluency.messages import Text
from fluency.project import Project, Skill

DUPLICATE_API = FlawKind(
    "duplicate-api",
    Text("{name} is defined more than once, and one overwrites the other.", "{name} 被重复定义，会互相覆盖。"),
    Text("Give each API in the mini-program its own name.", "让小程序内每个接口的名称都不相同。"),
    once_for_a_name=True,
)
UNREGISTERED_API = FlawKind(
    "unregistered-api",
    Text("{api} is in mcp.json, and {file} does not register it.", "mcp.json 中有 {api}，{file} 却没有注册它。"),
    Text(
        "Register it under exactly this name, or take it out of mcp.json.",
        "用完全相同的名称注册它，或从 mcp.json 中删除。",
    ),
)
UNDECLARED_API = FlawKind(
    "undeclared-api",
    Text("{api} is registered, and mcp.json lacks it.", "代码注册了 {api}，mcp.json 中却没有它。"),
    Text("Add it to mcp.json, or do not register it.", "把它加入 mcp.json，或不再注册。"),
)


def duplicates(project: Project) -> Iterator[tuple[Skill, Flaw]]:
    """Each definition of a name after its first. All skills share one table of handlers."""
    seen = set()
    for skill in project.skills:
        for api in skill.apis:
            if api.name in seen:
                place = Place(skill.mcp.path, skill.mcp.line((*api.location, "name")), api.name)
                yield skill, DUPLICATE_API.at(place, api.name, certain=False, name=api.name)
            seen.add(api.name)


def mismatches(skill: Skill) -> Iterator[Flaw]:
    """The code is read and not run, so these are warnings."""
    code, declared = skill.code, {api.name: api for api in skill.apis}
    for name, api in declared.items():
        if code.entry and code.complete and name not in code.registered:
            place = Place(skill.mcp.path, skill.mcp.line((*api.location, "name")), name)
            yield UNREGISTERED_API.at(place, name, certain=False, file=code.entry.name)
    for name, (file, line) in code.registered.items():
        if name not in declared:
            yield UNDECLARED_API.at(Place(file, line, name), name, certain=False)

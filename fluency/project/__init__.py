"""Reads a mini-program project: app.json, each skill's mcp.json, the page metadata and, on demand, the skills' code."""

import json
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.project.builds import build_output
from fluency.project.code import SkillCode
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import read_json
from fluency.values.routes import is_plugin_page, route_of

NOT_A_PROJECT = Text(
    "{path} has no app.json and no skill (a folder with SKILL.md and mcp.json).",
    "{path} 中没有 app.json，也没有 SKILL（含 SKILL.md 和 mcp.json 的文件夹）。",
)
MISSING_SKILL = Text(
    "{path}, line {line}: the skill folder {folder} does not exist.",
    "{path} 第 {line} 行：SKILL 文件夹 {folder} 不存在。",
)


SKILL_FILE, MCP_FILE, APP_FILE, CONFIG_FILE = "SKILL.md", "mcp.json", "app.json", "project.config.json"

Schema = Mapping[str, Any]


@dataclass(frozen=True)
class Api:
    name: str
    description: str
    input_schema: Schema
    output_schema: Schema
    page: str | None
    """This is the handoff page, as `/pages/x/y`, without a query."""
    page_path: str | None
    """This is `_meta.ui.pagePath` as it is written."""
    location: Location
    """It says where the API stands in mcp.json."""
    page_location: Location


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    folder: Path
    mcp: Document
    apis: tuple[Api, ...]
    location: Location = ()
    """It says where the skill stands in app.json."""

    @cached_property
    def code(self) -> SkillCode:
        if not any(next(self.folder.rglob(pattern), None) for pattern in ("*.js", "*.ts")):
            return SkillCode()
        # The parser is loaded only for a skill that has code.
        from fluency.project.handlers import read_code

        return read_code(self.folder, [api.name for api in self.apis])


@dataclass(frozen=True)
class PageInfo:
    """An entry of the page metadata: a page that the AI may offer when no API fits."""

    route: str
    """It has the form `/pages/x/y`."""
    fixed_query: str
    """This is what the entry's path has after its `?`."""
    name: str
    description: str
    query_schema: Schema
    location: Location


@dataclass(frozen=True)
class Project:
    root: Path
    """This is the folder that the user named."""
    skills: tuple[Skill, ...]
    app_id: str | None = None
    app: Document | None = None
    runs_from: Path | None = None
    """DevTools would open this folder: `root`, or a framework's build output. Skills without their app have none."""
    routes: frozenset[str] | None = None
    """They have the form `/pages/x/y`, and are None for skill folders without their app."""
    pages: tuple[PageInfo, ...] = ()
    page_metadata: Document | None = None
    instruction: Path | None = None
    """This is the prompt that every skill shares, usually AGENTS.md."""

    @cached_property
    def apis(self) -> tuple[Api, ...]:
        return tuple(api for skill in self.skills for api in skill.apis)

    @property
    def handoff_pages(self) -> frozenset[str]:
        """These are the routes that an account card can open."""
        handoffs = (handoff for skill in self.skills for each in skill.code.handoffs.values() for handoff in each)
        returned = {page for handoff in handoffs for page in handoff.pages}
        return frozenset({api.page for api in self.apis if api.page} | {page.route for page in self.pages} | returned)

    @property
    def home_page(self) -> str | None:
        """This page opens when no other is asked for."""
        data = self.app.data if self.app else {}
        first = _text(data, "entryPagePath") or next(iter(data.get("pages", [])), None)
        return route_of(first) if first else None

    def has_page(self, route: str) -> bool:
        """It is true also where it cannot be told: for skills without their app, and for a plug-in's page."""
        return self.routes is None or route in self.routes or is_plugin_page(route)


def load_project(path: Path) -> Project:
    """Reads a mini-program project, one skill's folder, or a folder of skills. A file stands for its folder."""
    if not path.exists():
        raise UsageError(common.MISSING_PATH(path=path))
    root = path if path.is_dir() else path.parent
    if (root / MCP_FILE).exists() or (root / SKILL_FILE).exists():
        return Project(root, (_skill(root),))
    if app := _find_app(root, root) or ((built := build_output(root)) and _find_app(root, built)):
        return app
    found = sorted([*root.glob(f"*/{MCP_FILE}"), *root.glob(f"skills/*/{MCP_FILE}")])
    folders = [file.parent for file in found if not file.parent.name.startswith(".")]
    if not folders:
        raise UsageError(NOT_A_PROJECT(path=path))
    return Project(root, tuple(map(_skill, folders)))


def _find_app(root: Path, home: Path) -> Project | None:
    config = _object(read_json(home / CONFIG_FILE)) if (home / CONFIG_FILE).exists() else {}
    for folder in (home / _text(config, "miniprogramRoot"), home):
        if (folder / APP_FILE).exists():
            return _app(root, home, read_json(folder / APP_FILE), _text(config, "appid") or None)
    return None


def _app(root: Path, home: Path, app: Document, app_id: str | None) -> Project:
    data, folder = _object(app), app.path.parent
    agent = app.expect(data.get("agent") or {}, dict, ("agent",))
    skills = []
    for at, entry in _entries(app, agent.get("skills", []), ("agent", "skills")):
        place = folder / app.expect(entry.get("path"), str, (*at, "path")).strip().strip("/")
        if not place.is_dir():
            raise UsageError(MISSING_SKILL(path=app.path, line=app.line((*at, "path")), folder=place))
        skills.append(_skill(place, _text(entry, "name"), _text(entry, "description"), at))
    named = _text(agent, "pageMetadata") or _text(data, "pageMetadata")
    metadata = read_json(folder / named.lstrip("/")) if named else None
    instruction = _text(agent, "instruction").lstrip("/")
    return Project(
        root=root,
        skills=tuple(skills),
        app_id=app_id,
        app=app,
        runs_from=home,
        routes=frozenset(_routes(app)),
        pages=tuple(_pages(metadata)) if metadata else (),
        page_metadata=metadata,
        instruction=folder / instruction if instruction else None,
    )


def _routes(app: Document) -> Iterator[str]:
    packages: list[tuple[Location, dict[str, Any]]] = [((), {"pages": app.data.get("pages", [])})]
    for key in ("subPackages", "subpackages"):
        packages += _entries(app, app.data.get(key, []), (key,))
    for at, package in packages:
        for index, page in enumerate(app.expect(package.get("pages", []), list, (*at, "pages"))):
            path = f"{_text(package, 'root')}/{app.expect(page, str, (*at, 'pages', index))}"
            yield posixpath.normpath(route_of(path))


def _pages(metadata: Document) -> Iterator[PageInfo]:
    for at, entry in _listed(metadata, "pages"):
        path = metadata.expect(entry.get("path"), str, (*at, "path"))
        schema = _schema(metadata, entry, at, "query")
        yield PageInfo(
            route_of(path), path.partition("?")[2], _text(entry, "name"), _text(entry, "description"), schema, at
        )


def _skill(folder: Path, name: str = "", description: str = "", location: Location = ()) -> Skill:
    mcp = read_json(folder / MCP_FILE)
    key = "tools" if isinstance(mcp.data, dict) and "apis" not in mcp.data and "tools" in mcp.data else "apis"
    apis = tuple(_api(mcp, entry, at) for at, entry in _listed(mcp, key))
    return Skill(name or folder.resolve().name, description, folder, mcp, apis, location)


def _api(mcp: Document, entry: dict[str, Any], at: Location) -> Api:
    meta = mcp.expect(entry.get("_meta") or {}, dict, (*at, "_meta"))
    ui = mcp.expect(meta.get("ui") or {}, dict, (*at, "_meta", "ui"))
    written = None if ui.get("pagePath") is None else _text(ui, "pagePath")
    page = written or _text(entry, "pagePath")
    return Api(
        name=mcp.expect(entry.get("name"), str, (*at, "name")).strip(),
        description=_text(entry, "description"),
        input_schema=_schema(mcp, entry, at, "inputSchema"),
        output_schema=_schema(mcp, entry, at, "outputSchema"),
        page=route_of(page) if page else None,
        page_path=written,
        location=at,
        page_location=(*at, "pagePath") if written is None else (*at, "_meta", "ui", "pagePath"),
    )


def _schema(document: Document, entry: dict[str, Any], at: Location, key: str) -> Schema:
    value = entry.get(key) or {}
    # Early tools wrote a schema as a string of JSON.
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    schema: Schema = document.expect(value, dict, (*at, key))
    return schema


def _listed(document: Document, key: str) -> list[tuple[Location, dict[str, Any]]]:
    """Gives the objects of a file that is either a bare array or holds one under `key`."""
    if isinstance(document.data, list):
        return _entries(document, document.data, ())
    return _entries(document, _object(document).get(key), (key,))


def _entries(document: Document, value: object, at: Location) -> list[tuple[Location, dict[str, Any]]]:
    listed = enumerate(document.expect(value, list, at))
    return [((*at, index), document.expect(entry, dict, (*at, index))) for index, entry in listed]


def _object(document: Document) -> dict[str, Any]:
    data: dict[str, Any] = document.expect(document.data, dict, ())
    return data


def _text(entry: Mapping[str, Any], key: str) -> str:
    value = entry.get(key)
    return value.strip() if isinstance(value, str) else ""

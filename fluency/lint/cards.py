"""What keeps an API from running, or its account card from opening its page. None of it is scored."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from fluency.lint.flaws import Flaw, FlawKind, excerpt
from fluency.messages import Text, joined
from fluency.project import Api, Project, Skill
from fluency.project.code import Handoff
from fluency.values.routes import is_plugin_page

NO_CARD = FlawKind(
    "no-card",
    Text(
        "{api} has no account card, so every turn that uses it fails page validity.",
        "{api} 没有配置账号卡片，用到它的每一轮都无法通过页面有效性。",
    ),
    Text(
        "Name its handoff page in _meta.ui.pagePath, or return handoff.path from its code. "
        "A componentPath is a card inside the chat, and does not count.",
        "在 _meta.ui.pagePath 中配置 handoff 页面，或在代码中返回 handoff.path。"
        "componentPath 是对话内的组件，不算账号卡片。",
    ),
)
EMPTY_PAGE_PATH = FlawKind(
    "empty-page-path",
    Text("The pagePath of {api} is empty.", "{api} 的 pagePath 为空。"),
    Text("Name a page of app.json, such as /pages/order/detail.", "填写 app.json 中的页面，例如 /pages/order/detail。"),
)
RELATIVE_PAGE_PATH = FlawKind(
    "relative-page-path",
    Text("The pagePath of {api} does not begin with /.", "{api} 的 pagePath 没有以 / 开头。"),
    Text("Write it as {page}.", "改为 {page}。"),
)
PAGE_PATH_QUERY = FlawKind(
    "page-path-query",
    Text("The pagePath of {api} has a query.", "{api} 的 pagePath 带有参数。"),
    Text(
        "Write it as {page}, and return the query in handoff.query.", "改为 {page}，参数通过返回值 handoff.query 传递。"
    ),
)
MISSING_PAGE = FlawKind(
    "missing-page",
    Text("The handoff page {name} is not in app.json.", "app.json 中没有 handoff 页面 {name}。"),
    Text("Correct the path, or add the page to app.json.", "修正路径，或把该页面加入 app.json。"),
    once_for_a_name=True,
)
UNREAD_QUERY = FlawKind(
    "unread-query",
    Text(
        "{api} hands {keys} to {name}, which reads none of them.",
        "{api} 向 {name} 传递 {keys}，该页面却一个也没有读取。",
    ),
    Text("Use the names that the page reads in onLoad.", "改用该页面在 onLoad 中读取的参数名。"),
    once_for_a_name=True,
)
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


class Cards:
    """Checks one project, and reads each page's script once."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._keys_read = cache(_keys_read)
        self._defined: set[str] = set()

    def of_the_page_metadata(self) -> Iterator[Flaw]:
        metadata = self._project.page_metadata
        for page in self._project.pages:
            if metadata and not self._project.has_page(page.route):
                place = excerpt(
                    self._project, metadata.path, metadata.line((*page.location, "path")), page.route.lstrip("/")
                )
                yield MISSING_PAGE.at(place, certain=True, name=page.route)

    def of(self, skill: Skill) -> Iterator[Flaw]:
        code, declared = skill.code, {api.name for api in skill.apis}
        for name, (file, line) in code.registered.items():
            if name not in declared:
                yield UNDECLARED_API.at(excerpt(self._project, file, line, name), name, certain=False)
        for api in skill.apis:
            named = excerpt(self._project, skill.mcp.path, skill.mcp.line((*api.location, "name")), api.name)
            # All skills share one table of handlers.
            if api.name in self._defined:
                yield DUPLICATE_API.at(named, api.name, certain=False, name=api.name)
            self._defined.add(api.name)
            if code.entry and code.complete and api.name not in code.registered:
                yield UNREGISTERED_API.at(named, api.name, certain=False, file=code.entry.name)
            handoffs = code.handoffs.get(api.name, ())
            if api.page or api.page_path is not None:
                yield from self._declared_page(skill, api)
            elif not any(handoff.may_name_page for handoff in handoffs):
                yield NO_CARD.at(named, api.name, certain=False)
            for handoff in handoffs:
                yield from self._returned_pages(api, handoff)

    def _declared_page(self, skill: Skill, api: Api) -> Iterator[Flaw]:
        """WeChat's validator has each of these as an error, under its rule V017."""
        written = api.page_path
        place = excerpt(
            self._project, skill.mcp.path, skill.mcp.line(api.page_location), written or (api.page or "").lstrip("/")
        )
        if written == "" or not api.page:
            yield EMPTY_PAGE_PATH.at(place._replace(quote=api.name), api.name, certain=True)
        elif not self._project.has_page(api.page):
            yield MISSING_PAGE.at(place, api.name, certain=True, name=api.page)
        if written and api.page and "?" in written:
            yield PAGE_PATH_QUERY.at(place, api.name, certain=True, page=api.page)
        elif written and api.page and not written.startswith("/") and not is_plugin_page(api.page):
            yield RELATIVE_PAGE_PATH.at(place, api.name, certain=True, page=api.page)

    def _returned_pages(self, api: Api, handoff: Handoff) -> Iterator[Flaw]:
        """The code is read and not run, so these are warnings."""
        app, place = self._project.app, excerpt(self._project, handoff.file, handoff.line)
        declared = [api.page] if api.page and not handoff.may_name_page else []
        for page in handoff.pages or declared:
            if not self._project.has_page(page):
                yield MISSING_PAGE.at(place, api.name, certain=False, name=page)
            elif app and handoff.query and not is_plugin_page(page):
                read = self._keys_read(app.path.parent / page.lstrip("/"))
                if read is not None and read.isdisjoint(handoff.query):
                    yield UNREAD_QUERY.at(place, api.name, certain=False, name=page, keys=joined(handoff.query))


def _keys_read(page: Path) -> frozenset[str] | None:
    # The parser is loaded only for a project that has code.
    from fluency.project.page_code import keys_read

    return keys_read(page)

"""A proposal of the features for scenario coverage. It is only ever a comment, so it is never scored."""

import json
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from fluency.messages import Lang, Text
from fluency.project import Project
from fluency.values.routes import route_of
from fluency.values.text import printable

HEAD = Text(
    "Scenario coverage needs the two top features and their weights, which WeChat's report gives.\n"
    "These are only proposed, from the tab bar, the pages and the APIs. In fluency.toml, uncomment the two\n"
    "that are right, and set their weights. A function that is no API's name counts as not covered.",
    "场景覆盖需要 Top 1、Top 2 功能及其权重，微信的评测报告会给出。\n"
    "以下只是根据 tabBar、页面和原子接口提出的建议。请在 fluency.toml 中取消其中两项的注释，并填写权重。\n"
    "不是接口名的功能点视为未覆盖。",
)
UNREACHED = Text("No API reaches: {pages}", "没有接口可以到达：{pages}")


class Proposal(NamedTuple):
    name: str
    apis: list[str]
    unreached: list[str]
    """These are the feature's pages that no API's card opens."""


def proposals(project: Project) -> list[Proposal]:
    """Each skill is a feature, with the pages beside its own. So is each other tab, and each other folder of pages."""
    tabs = dict(_tabs(project))
    titles = {page.route: page.name for page in project.pages if page.name} | tabs
    reached = {
        skill.name: {api.page for api in skill.apis if api.page}
        | {page for handoffs in skill.code.handoffs.values() for handoff in handoffs for page in handoff.pages}
        for skill in project.skills
    }
    folders: dict[str, list[str]] = {}
    for route in sorted(
        (project.routes or frozenset()).difference(*reached.values()), key=lambda r: (r not in tabs, r)
    ):
        folders.setdefault(posixpath.dirname(route), []).append(route)

    def titled(routes: list[str]) -> list[str]:
        return [f"{titles[route]} {route}" if route in titles else route for route in routes]

    found = []
    for skill in project.skills:
        own = sorted(reached[skill.name])
        beside = [route for page in own for route in folders.pop(posixpath.dirname(page), ())]
        name = next((tabs[page] for page in own if page in tabs), skill.name)
        found.append(Proposal(name, [api.name for api in skill.apis], titled(beside)))
    return found + [Proposal(titles.get(routes[0], folder), [], titled(routes)) for folder, routes in folders.items()]


def proposal_text(project: Project, lang: Lang) -> str:
    lines = HEAD().text(lang).split("\n")
    for name, apis, unreached in proposals(project):
        lines += ["", "[[coverage.features]]", f"name = {_toml(name)}", "weight = 0.3"]
        lines.append(f"functions = {_toml([*apis, *unreached] or [name])}")
        lines += [f"# {UNREACHED(pages=', '.join(unreached)).text(lang)}"] if unreached else []
    return "".join(f"# {printable(line)}\n" if line else "\n" for line in lines)


def _tabs(project: Project) -> Iterator[tuple[str, str]]:
    match project.app.data if project.app else None:
        case {"tabBar": {"list": list(tabs)}}:
            for tab in tabs:
                if isinstance(tab, dict) and isinstance(tab.get("pagePath"), str) and tab.get("text"):
                    yield route_of(tab["pagePath"]), str(tab["text"])


def _toml(value: object) -> str:
    """TOML spells strings, and lists of them, as JSON does."""
    return json.dumps(value, ensure_ascii=False)

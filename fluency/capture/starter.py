"""A first plan and settings file, from what a mini-program project declares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qs, quote, urlencode

import yaml

from fluency.capture.plan import DEFAULT_DEVICE, FILL_ME, SCHEMA_VERSION
from fluency.messages import Lang, Text
from fluency.project import Api, PageInfo, Project, Schema
from fluency.project.code import Handoff
from fluency.settings.capture import CaptureSettings
from fluency.values.text import printable

PLAN_HEAD = Text(
    "A capture plan: one case for each handoff page that the project declares.\n"
    "Replace each marked value with a real one. Until then, its turn is excluded.\n"
    "Query names come from the API's code where that can be read. The others are guesses, and are marked so.",
    "采集计划：项目声明的每个 handoff 页面对应一个用例。\n"
    "请把标记处替换为真实的值；替换之前，该轮会被剔除。\n"
    "参数名尽量取自原子接口的代码；读不出时只能推测，并已注明。",
)
GUESSED = Text(
    "These names are guesses. Check them against the handoff that the API returns.",
    "以下参数名为推测，请对照接口返回的 handoff 核对。",
)
PLAN_BASE = Text(
    "Where the H5 build is served. DevTools does not use it.",
    "H5 版本的访问地址。使用开发者工具时无需填写。",
)
SETTINGS_GATE = Text(
    "The gate fails below these scores. The default is the platform's pass mark.",
    "低于以下分数时门禁不通过。默认值为平台的及格线。",
)
SETTINGS_CAPTURE = Text(
    "Seconds that a page may stay blank, and that it is watched for pop-ups once it shows.",
    "页面允许白屏的秒数，以及出现内容后继续观察弹窗的秒数。",
)
SETTINGS_AGENT = Text(
    "The model that holds the conversation in `fluency run --cases`. Its key goes in FLUENCY_AGENT_API_KEY.",
    "fluency run --cases 使用的对话模型。密钥请放在环境变量 FLUENCY_AGENT_API_KEY 中。",
)
SETTINGS_REVIEW = Text(
    "The answers that `fluency review` keeps in this folder decide later checks.",
    "fluency review 保存在此文件夹中的回答，会决定之后的检测结果。",
)


@dataclass(frozen=True)
class Entrance:
    """One way to a page: an API's card, or an entry of the page metadata."""

    name: str
    description: str
    route: str
    fixed_query: str
    blanks: dict[str, str]
    """These are the query values that only the user knows, with their descriptions."""
    guessed: bool = False
    """The names of the blanks come from a schema, and the card may use others."""

    @property
    def address(self) -> str:
        marked = (f"{quote(name, safe='', errors='replace')}={FILL_ME}" for name in self.blanks)
        query = "&".join(filter(None, (self.fixed_query, *marked)))
        page = "/#/" + self.route.lstrip("/")
        return f"{page}?{query}" if query else page


def entrances(project: Project) -> list[Entrance]:
    described = defaultdict(list)
    for page in project.pages:
        described[page.route].append(page)
    found = []
    for skill in project.skills:
        for api in skill.apis:
            for route, handoffs in _pages_of(api, skill.code.handoffs.get(api.name, ())).items():
                found.append(_card(api, route, handoffs, described[route]))
    addresses = {entrance.address for entrance in found}
    for page in project.pages:
        fixed = parse_qs(page.fixed_query, keep_blank_values=True)
        blanks = {name: text for name, text in _blanks(page.query_schema, every=True).items() if name not in fixed}
        entry = Entrance(page.route.lstrip("/"), page.name or page.description, page.route, page.fixed_query, blanks)
        if entry.address not in addresses:
            addresses.add(entry.address)
            found.append(entry)
    return found


def _pages_of(api: Api, handoffs: Sequence[Handoff]) -> dict[str, list[Handoff]]:
    """Gives each page that an API's card can open, with the handoffs in its code that lead there."""
    declared = [api.page] if api.page else []
    pages = defaultdict(list)
    for handoff in handoffs:
        for route in handoff.pages or declared:
            pages[route].append(handoff)
    return pages or {route: [] for route in declared}


def _card(api: Api, route: str, handoffs: Sequence[Handoff], described: Sequence[PageInfo]) -> Entrance:
    schemas = [page.query_schema for page in described]
    if queries := [handoff.query for handoff in handoffs if handoff.query is not None]:
        query = max(queries, key=len)
        hints = {name: hint for schema in (api.input_schema, *schemas) for name, hint in _hints(schema).items()}
        fixed = urlencode({name: value for name, value in query.items() if value is not None}, quote_via=quote)
        blanks = {name: hints.get(name, "") for name, value in query.items() if value is None}
        return Entrance(api.name, api.description, route, fixed, blanks)
    # Without the code, the page's own schema is a better guess at the names than the API's inputs.
    declared = (_blanks(schema, every=True) for schema in schemas)
    blanks = next(filter(None, declared), _blanks(api.input_schema, every=False))
    return Entrance(api.name, api.description, route, "", blanks, guessed=bool(blanks))


def _blanks(schema: Schema, *, every: bool) -> dict[str, str]:
    """Gives the required values or, with `every`, all of them where the schema does not say which are."""
    hints, required = _hints(schema), schema.get("required")
    if isinstance(required, list):
        return {name: hints.get(name, "") for name in map(str, required)}
    return hints if every else {}


def _hints(schema: Schema) -> dict[str, str]:
    properties = schema.get("properties")
    return {name: _hint(inner) for name, inner in properties.items()} if isinstance(properties, dict) else {}


def _hint(schema: object) -> str:
    if not isinstance(schema, dict):
        return ""
    choices = " | ".join(map(str, schema["enum"])) if isinstance(schema.get("enum"), list) else ""
    return f"{_first_line(str(schema.get('description', '')))} {choices}".strip()[:160]


def plan_text(project: Project, entries: list[Entrance], lang: Lang) -> str:
    lines = [*_comment(PLAN_HEAD().text(lang)), f"schema_version: {SCHEMA_VERSION}"]
    if project.app_id:
        lines.append(f"app_id: {_quoted(project.app_id)}")
    lines += [*_comment(PLAN_BASE().text(lang)), f"base_url: http://{FILL_ME}"]
    lines += [f"# devices: [{DEFAULT_DEVICE}, Pixel 7]", "# trials: 3", "cases:"]
    ids: set[str] = set()
    for entry in entries:
        name = entry.name or "home"
        while name in ids:
            name += f"-{len(ids) + 1}"
        ids.add(name)
        lines += [f"  - id: {_quoted(name)}", "    turns:", f"      - query: {_quoted(_first_line(entry.description))}"]
        lines += [f"        # {GUESSED().text(lang)}"] if entry.guessed else []
        lines += [f"        # {printable(f'{key}: {hint}')}".rstrip(": ") for key, hint in entry.blanks.items()]
        lines.append(f"        open: {_quoted(entry.address)}")
    return "\n".join(lines) + "\n"


def settings_text(lang: Lang) -> str:
    defaults = CaptureSettings()
    lines = [*_comment(SETTINGS_GATE().text(lang)), "[gate.min_score]", "# interaction = 95", ""]
    lines += [*_comment(SETTINGS_CAPTURE().text(lang)), "[capture]"]
    lines += [f"{name} = {getattr(defaults, name)}" for name in ("blank_timeout_s", "settle_s")]
    lines += [f'# endpoint = "{defaults.endpoint}"', ""]
    lines += [*_comment(SETTINGS_AGENT().text(lang)), "# [agent]", '# base_url = "http://127.0.0.1:8080/v1"']
    lines += ['# model = "your-model"', ""]
    lines += [*_comment(SETTINGS_REVIEW().text(lang)), "[review]", 'sets = "fluency-sets"', ""]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> Iterator[str]:
    return (f"# {line}" for line in text.split("\n"))


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()


def _quoted(text: str) -> str:
    whole = text.encode("utf-8", "replace").decode()
    return yaml.safe_dump(whole, default_style='"', allow_unicode=True, width=float("inf")).strip()

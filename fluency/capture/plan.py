"""The capture plan."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from fluency.messages import Message, Text, common
from fluency.userfiles.cases_file import refuse_cases_file
from fluency.userfiles.document import Location
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import nearest, validate
from fluency.userfiles.yaml_file import read_yaml
from fluency.values.routes import is_plugin_page

MISSPELT = Text("is unknown; the nearest field is {guess}", "不是已知字段，最接近的是 {guess}")
IGNORED = Text("is unknown, and was ignored", "不是已知字段，已忽略")
EXPECT_IGNORED = Text(
    "was ignored. To have it checked, write expect: {{page: ROUTE, text: [WORDS]}}",
    "已忽略。如需检查，请写成 expect: {{page: 页面路径, text: [文字]}}",
)
TOO_MANY_SHOTS = Text(
    "come to {count} screenshots over all devices and trials, and the limit is {limit}. Split the plan",
    "在全部机型和重复次数下共需 {count} 张截图，上限为 {limit} 张，请拆分计划",
)
BOTH_BASES = Text("cannot stand beside base_url; keep one of them", "不能与 base_url 同时使用，请只保留一个")
NOT_URL = Text('must start with http:// or https://, not "{value}"', "须以 http:// 或 https:// 开头，不能是“{value}”")
NOT_FOLDER = Text("names {value}, which is no folder", "指向的 {value} 不是文件夹")
NEEDS_BASE = Text(
    "is a path, so the plan needs base_url or serve (or use --driver devtools)",
    "是一个路径，因此计划中须有 base_url 或 serve（或改用 --driver devtools）",
)
NO_CLICK = Text(
    "needs the browser driver: DevTools has no chat in which to click a card. Put the page's route in open",
    "仅适用于浏览器：开发者工具中没有可点击卡片的对话，请在 open 中直接填写页面路径",
)
NOT_ROUTE = Text(
    'must be a page route such as /pages/order/list for DevTools, not "{value}"',
    "在开发者工具中须为 /pages/order/list 这样的页面路径，不能是“{value}”",
)


SCHEMA_VERSION = 1
FILL_ME = "FILL_ME"
DEFAULT_DEVICE = "iPhone 15"
MAX_SHOTS = 200_000
"""With a few notes each, these fill the largest run.json that can be read."""

_NOTE = "expect "
_URL = re.compile(r"(https?://[^/\s]|file:///)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)

Filled = Annotated[str, Field(min_length=1)]
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | int | float) else value)


class Part(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


class PlanExpect(Part):
    page: Filled | None = None
    text: Annotated[list[Filled], _ONE_OR_MORE] | None = None


class PlanTurn(Part):
    open: Filled
    click: Filled | None = None
    query: str | None = None
    reply: str | None = None
    expect: PlanExpect | None = None

    @model_validator(mode="before")
    @classmethod
    def _set_aside_a_note(cls, turn: Any) -> Any:
        """A stored plan may hold a note in prose under `expect`, and must still open."""
        if isinstance(turn, dict) and not isinstance(turn.get("expect"), dict | PlanExpect | None):
            return {**turn, "expect": None, _NOTE: turn["expect"]}
        return turn


class PlanCase(Part):
    id: Filled
    turns: Annotated[list[PlanTurn], Field(min_length=1, max_length=100)]


class Plan(Part):
    schema_version: int = SCHEMA_VERSION
    app_id: Filled | None = None
    base_url: Filled | None = None
    serve: Filled | None = None
    storage_state: Filled | None = None
    devices: Annotated[list[Filled], Field(min_length=1), _ONE_OR_MORE] = [DEFAULT_DEVICE]
    trials: Annotated[int, Field(ge=1, le=100)] = 1
    cases: Annotated[list[PlanCase], Field(min_length=1, max_length=2000)]


def read_plan(path: Path, *, browser: bool) -> tuple[Plan, list[Message]]:
    """The plan, checked for the driver that will run it, and warnings. The files that it names are made absolute."""
    document = read_json(path, limit_mb=1) if path.suffix.lower() == ".json" else read_yaml(path)
    refuse_cases_file(document)
    plan = validate(document, Plan, version=SCHEMA_VERSION)
    warnings = []
    for location, part in _parts(plan):
        for name, value in (part.model_extra or {}).items():
            guess = nearest(name, type(part).model_fields)
            if guess == "expect" and not (isinstance(value, dict) and value.keys() & PlanExpect.model_fields):
                warnings.append(document.remark((*location, name.strip()), EXPECT_IGNORED()))
            elif guess:
                # A misspelt `click` would have the chat judged in place of the page, so a warning is not enough.
                raise document.error((*location, name), MISSPELT(guess=guess))
            else:
                warnings.append(document.remark((*location, name), IGNORED()))
    files = {
        name: path.parent.resolve() / value for name in ("serve", "storage_state") if (value := getattr(plan, name))
    }
    plan = plan.model_copy(update={name: str(file) for name, file in files.items()})
    of_driver = _browser_problems(plan) if browser else _devtools_problems(plan)
    for location, problem in (*_case_problems(plan), *of_driver):
        raise document.error(location, problem)
    return plan, warnings


def address(base_url: str | None, turn: PlanTurn) -> str:
    """`open` is appended to the base, so that a site under a subfolder works with or without the slashes."""
    if _URL.match(turn.open) or not base_url:
        return turn.open
    if turn.open[0] in "#?":
        return base_url + turn.open
    return f"{base_url.rstrip('/')}/{turn.open.lstrip('/')}"


def unfilled(url: str, turn: PlanTurn) -> str | None:
    """The first text that still holds a mark for the user to replace."""
    expect = turn.expect or PlanExpect()
    texts = (url, turn.click, expect.page, *(expect.text or ()))
    return next((text for text in texts if text and FILL_ME in text), None)


def _parts(plan: Plan) -> Iterator[tuple[Location, Part]]:
    yield (), plan
    for index, case in enumerate(plan.cases):
        yield ("cases", index), case
        for at, turn in enumerate(case.turns):
            yield ("cases", index, "turns", at), turn
            if turn.expect:
                yield ("cases", index, "turns", at, "expect"), turn.expect


def _turns(plan: Plan) -> Iterator[tuple[Location, PlanTurn]]:
    return ((location, part) for location, part in _parts(plan) if isinstance(part, PlanTurn))


def _case_problems(plan: Plan) -> Iterator[tuple[Location, Message]]:
    shots = sum(len(case.turns) for case in plan.cases) * len(plan.devices) * plan.trials
    if shots > MAX_SHOTS:
        yield ("cases",), TOO_MANY_SHOTS(count=shots, limit=MAX_SHOTS)
    first: dict[str, int] = {}
    for index, case in enumerate(plan.cases):
        if first.setdefault(case.id, index) != index:
            yield ("cases", index, "id"), common.REPEATED()


def _browser_problems(plan: Plan) -> Iterator[tuple[Location, Message]]:
    if plan.base_url and plan.serve:
        yield ("serve",), BOTH_BASES()
    if plan.base_url and not _URL.match(plan.base_url):
        yield ("base_url",), NOT_URL(value=plan.base_url)
    if plan.serve and not Path(plan.serve).is_dir():
        yield ("serve",), NOT_FOLDER(value=plan.serve)
    for location, turn in _turns(plan):
        if _URL.match(turn.open):
            continue
        if _SCHEME.match(turn.open):
            yield (*location, "open"), NOT_URL(value=turn.open)
        elif not plan.base_url and not plan.serve:
            yield (*location, "open"), NEEDS_BASE()


def _devtools_problems(plan: Plan) -> Iterator[tuple[Location, Message]]:
    for location, turn in _turns(plan):
        if turn.click:
            yield (*location, "click"), NO_CLICK()
        if _SCHEME.match(turn.open) and "#/" not in turn.open and not is_plugin_page(turn.open):
            yield (*location, "open"), NOT_ROUTE(value=turn.open)

"""Reading a plan, and checking it for the driver that will run it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from fluency.capture.plan import SCHEMA_VERSION, URL, Driver, Plan, PlanExpect, PlanTurn
from fluency.capture.world import World
from fluency.errors import UsageError
from fluency.messages import Message, Text, common
from fluency.messages.shell import shell_word
from fluency.userfiles.cases_file import refuse_cases_file
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import nearest, validate
from fluency.userfiles.yaml_file import read_yaml
from fluency.values.routes import is_plugin_page

MISSPELT = Text("is unknown; the nearest field is {guess}", "不是已知字段，最接近的是 {guess}")
IGNORED = Text("is unknown, and was ignored", "不是已知字段，已忽略")
SIMULATOR_ONLY = Text("was ignored: only the simulator uses it", "仅用于模拟器，已忽略")
EXPECT_IGNORED = Text(
    "was ignored. To have it checked, write expect: {{page: ROUTE, text: [WORDS]}}",
    "已忽略。如需检查，请写成 expect: {{page: 页面路径, text: [文字]}}",
)
TAGS_IGNORED = Text("was ignored: it must be a list of words", "须为文字列表，已忽略")
TOO_MANY_SHOTS = Text(
    "come to {count} screenshots over all devices and trials, and the limit is {limit}. Split the plan",
    "在全部机型和重复次数下共需 {count} 张截图，上限为 {limit} 张，请拆分计划",
)
BOTH_BASES = Text("cannot stand beside base_url; keep one of them", "不能与 base_url 同时使用，请只保留一个")
NOT_URL = Text('must start with http:// or https://, not "{value}"', "须以 http:// 或 https:// 开头，不能是“{value}”")
NOT_FOLDER = Text("names {value}, which is no folder", "指向的 {value} 不是文件夹")
NEEDS_BASE = Text(
    "is a path, so the plan needs base_url or serve (or use --driver simulator)",
    "是一个路径，因此计划中须有 base_url 或 serve（或改用 --driver simulator）",
)
NEEDS_OPEN = Text(
    "is required. A turn with only a call or a query needs --driver simulator",
    "为必填项。只有 call 或 query 的轮次须使用 --driver simulator",
)
NO_CLICK = Text(
    "needs the browser driver: only a web chat has a card to click. Put the page's route in open",
    "仅适用于浏览器：只有网页对话中才有可点击的卡片，请在 open 中直接填写页面路径",
)
NOT_ROUTE = Text(
    'must be a page route such as /pages/order/list, not "{value}"',
    "须为 /pages/order/list 这样的页面路径，不能是“{value}”",
)
NOTHING_TO_DO = Text("needs a call, an open or a query", "须含有 call、open 或 query")
NOT_A_PLAN = Text(
    "{path} is a sheet, not a plan. Once its replies and screenshots are filled in, run: fluency score {argument}",
    "{path} 是表格，不是计划。填好回复和截图后，请运行：fluency score {argument}",
)

MAX_SHOTS = 200_000
"""With a few notes each, these fill the largest run.json that can be read."""

_AUTO = "auto"
"""It stands in place of the cases, to have them generated in the plan's surroundings."""
_SHEETS = (".xlsx", ".xlsm", ".xls", ".csv", ".tsv")
_DATA_KEYS = ("arguments", "storage", "json", "data", "result")
_PATHS = ("project", "source", "serve", "storage_state")
_SIMULATOR_FIELDS = {
    *World.model_fields,
    *("project", "source", "judge_model"),
    *("call", "guessed", "conversation", "judged"),
}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)

Model = TypeVar("Model", bound=BaseModel)
Remarks = Iterator[tuple[Location, Message]]


def read_plan(path: Path, driver: Driver) -> tuple[Plan, list[Message]]:
    """Gives the plan and its warnings. The files and folders that it names are made absolute."""
    if path.suffix.lower() in _SHEETS:
        raise UsageError(NOT_A_PLAN(path=path, argument=shell_word(path)))
    document = read_json(path, limit_mb=1) if path.suffix.lower() == ".json" else read_yaml(path, data_keys=_DATA_KEYS)
    refuse_cases_file(document)
    notes: list[tuple[Location, Message]] = []
    document = replace(document, data=_migrated(document.data, (), driver, notes))
    if driver == "simulator" and isinstance(document.data, dict) and document.data.get("cases") == _AUTO:
        with_a_case = replace(document, data={**document.data, "cases": [{"id": _AUTO, "turns": [{}]}]})
        plan = validate(with_a_case, Plan, version=SCHEMA_VERSION).model_copy(update={"cases": []})
    else:
        plan = validate(document, Plan, version=SCHEMA_VERSION)
    notes += _unknown_fields(plan, document, driver)
    responses = [_with_absolute(response, ["file"], path) for response in plan.responses]
    plan = _with_absolute(plan.model_copy(update={"responses": responses}) if responses else plan, _PATHS, path)
    of_driver = _browser_problems(plan) if driver == "browser" else _route_problems(plan)
    for location, problem in (*_case_problems(plan, driver), *of_driver):
        raise document.error(location, problem)
    return plan, [document.remark(*note) for note in notes]


def _with_absolute(part: Model, fields: Iterable[str], plan_file: Path) -> Model:
    named = {name: value for name in fields if (value := getattr(part, name))}
    return part.model_copy(update={name: str(plan_file.parent.resolve() / value) for name, value in named.items()})


def _migrated(part: Any, at: Location, driver: Driver, notes: list[tuple[Location, Message]]) -> Any:
    """Released plans could keep notes of their own under names that have a meaning now. These are set aside."""
    if not isinstance(part, dict):
        return part
    kept = {}
    for name, value in part.items():
        if driver != "simulator" and name in _SIMULATOR_FIELDS:
            notes.append(((*at, name), SIMULATOR_ONLY()))
        elif name == "expect" and not isinstance(value, dict | None):
            notes.append(((*at, name), EXPECT_IGNORED()))
        elif name == "tags" and driver != "simulator" and not _are_words(value):
            notes.append(((*at, name), TAGS_IGNORED()))
        elif name in ("cases", "turns") and isinstance(value, list):
            kept[name] = [_migrated(each, (*at, name, index), driver, notes) for index, each in enumerate(value)]
        else:
            kept[name] = value
    return kept


def _are_words(value: object) -> bool:
    return all(isinstance(each, str) and each.strip() for each in (value if isinstance(value, list) else [value]))


def _unknown_fields(plan: Plan, document: Document, driver: Driver) -> Remarks:
    """A misspelt `click` would have the chat judged in place of the page, so a misspelling is an error."""
    newer = set() if driver == "simulator" else {*_SIMULATOR_FIELDS, "tags"}
    for location, part in _parts(plan, ()):
        known = {field.alias or name for name, field in type(part).model_fields.items()} - newer
        for name, value in (part.model_extra or {}).items():
            guess = nearest(name, known)
            if guess == "expect" and not (isinstance(value, dict) and value.keys() & PlanExpect.model_fields):
                yield (*location, name), EXPECT_IGNORED()
            elif guess := guess or {"args": "arguments", "params": "arguments"}.get(name if "api" in known else ""):
                raise document.error((*location, name), MISSPELT(guess=guess))
            else:
                yield (*location, name), IGNORED()


def _parts(part: BaseModel, at: Location) -> Iterator[tuple[Location, BaseModel]]:
    yield at, part
    for name in type(part).model_fields:
        value = getattr(part, name)
        if isinstance(value, BaseModel):
            yield from _parts(value, (*at, name))
        elif isinstance(value, list):
            for index, each in enumerate(value):
                yield from _parts(each, (*at, name, index)) if isinstance(each, BaseModel) else ()


def _turns(plan: Plan) -> Iterator[tuple[Location, PlanTurn]]:
    return ((location, part) for location, part in _parts(plan, ()) if isinstance(part, PlanTurn))


def _case_problems(plan: Plan, driver: Driver) -> Remarks:
    shots = sum(len(case.turns) for case in plan.cases) * len(plan.devices) * plan.trials
    if shots > MAX_SHOTS:
        yield ("cases",), TOO_MANY_SHOTS(count=shots, limit=MAX_SHOTS)
    first: dict[str, int] = {}
    for index, case in enumerate(plan.cases):
        if first.setdefault(case.id, index) != index:
            yield ("cases", index, "id"), common.REPEATED()
    for location, turn in _turns(plan):
        if driver != "simulator" and not turn.open:
            yield (*location, "open"), NEEDS_OPEN()
        elif not (turn.has_page or turn.query):
            yield location, NOTHING_TO_DO()


def _browser_problems(plan: Plan) -> Remarks:
    if plan.base_url and plan.serve:
        yield ("serve",), BOTH_BASES()
    if plan.base_url and not URL.match(plan.base_url):
        yield ("base_url",), NOT_URL(value=plan.base_url)
    if plan.serve and not Path(plan.serve).is_dir():
        yield ("serve",), NOT_FOLDER(value=plan.serve)
    for location, turn in _turns(plan):
        if URL.match(turn.open):
            continue
        if _SCHEME.match(turn.open):
            yield (*location, "open"), NOT_URL(value=turn.open)
        elif not plan.base_url and not plan.serve:
            yield (*location, "open"), NEEDS_BASE()


def _route_problems(plan: Plan) -> Remarks:
    for location, turn in _turns(plan):
        if turn.click:
            yield (*location, "click"), NO_CLICK()
        if _SCHEME.match(turn.open) and "#/" not in turn.open and not is_plugin_page(turn.open):
            yield (*location, "open"), NOT_ROUTE(value=turn.open)

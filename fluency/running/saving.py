"""The plan.yaml that a run leaves beside its report, which replays it. One that a user has edited is never replaced."""

import hashlib
import json
import os
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from fluency.capture.plan import PLAN_FILE, SCHEMA_VERSION, Plan
from fluency.capture.plan_file import read_plan
from fluency.errors import UsageError
from fluency.files import read_text, write_atomic
from fluency.messages import Lang, Message, Text
from fluency.values.redaction import REDACTED, redacted

HEAD = Text(
    "To take these turns again, give this file to `fluency run PROJECT --plan`. Once you edit it, no run replaces it.",
    "把此文件交给 `fluency run 项目路径 --plan`，即可重放这些轮次。编辑过的文件不会被覆盖。",
)

_SEAL = "# saved by fluency: "
_CHINA = timezone(timedelta(hours=8))
_RESPONSES = "responses"
# A plan may hold 1 MB, so a long answer gets a file of its own.
_LONGEST_INLINE_ANSWER = 4000


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Outside quotes, our reader may take a full-width colon for a typing slip.
        is_plain = text.isprintable() and "：" not in text
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)


def free_place(file: Path) -> Path:
    """Gives the file or, where that is the user's, the first of NAME-2, NAME-3 and so on that is not."""
    files = (file if number == 1 else file.with_stem(f"{file.stem}-{number}") for number in count(1))
    return next(each for each in files if not os.path.lexists(each) or is_unedited(each))


def write_sealed(file: Path, text: str) -> None:
    """Its first line is a digest of the rest, by which a later run knows that nobody has edited it."""
    write_atomic(file, f"{_seal(text)}\n{text}")


def is_unedited(file: Path) -> bool:
    with suppress(UsageError):
        seal, _, rest = read_text(file).partition("\n")
        return seal == _seal(rest)
    return False


def save_plan(plan: Plan, file: Path, lang: Lang) -> None:
    data = redacted(plan_data(plan, file.parent))
    for response in data.get("responses", ()):
        if "url" in response:
            response["url"] = response["url"].replace(f"={REDACTED}", "=*")
        field, suffix = ("text", "txt") if "text" in response else ("json", "json")
        body = response["text"] if field == "text" else json.dumps(response.get("json"), ensure_ascii=False)
        if len(body) > _LONGEST_INLINE_ANSWER:
            del response[field]
            response["file"] = f"{_RESPONSES}/{_digest(body)}.{suffix}"
            write_atomic(file.parent / response["file"], body)
    write_sealed(file, f"# {HEAD().text(lang)}\n{as_yaml(data)}")


def steady_time(folder: Path) -> datetime:
    """Gives ten this morning in China, when shops are open. A run that is resumed after midnight keeps its day."""
    today = datetime.now(_CHINA).replace(hour=10, minute=0, second=0, microsecond=0)
    with suppress(UsageError):
        earlier = read_plan(free_place(folder / PLAN_FILE), "simulator")[0].now
        if earlier == today - timedelta(days=1):
            return today - timedelta(days=1)
    return today


def plan_data(plan: Plan, folder: Path) -> dict[str, Any]:
    """Gives the plan as a file in `folder` spells it."""
    data = plan.model_dump(mode="json", exclude_defaults=True, by_alias=True)
    named = [(data, "project"), (data, "source"), *((response, "file") for response in data.get("responses", ()))]
    for fields, name in named:
        if name in fields:
            # On Windows, no relative path leads to another drive.
            with suppress(ValueError):
                fields[name] = Path(os.path.relpath(fields[name], folder.resolve())).as_posix()
    return {"schema_version": SCHEMA_VERSION, **data}


def load_plan(file: Path) -> tuple[Plan, list[Message]]:
    """A saved plan holds no secret, since CI publishes it. They are taken from its source, where that is at hand."""
    plan, warnings = read_plan(file, "simulator")
    if plan.source and REDACTED in plan.model_dump_json():
        with suppress(UsageError):
            source = read_plan(Path(plan.source), "simulator")[0].model_dump(by_alias=True, exclude_unset=True)
            saved = plan.model_dump(by_alias=True, exclude_unset=True)
            plan = Plan.model_validate(_restored(saved, redacted(source), source))
    return plan, warnings


def _restored(saved: Any, hidden: Any, source: Any) -> Any:
    """`hidden` is `source` with its secrets redacted."""
    if saved == hidden:
        return source
    if isinstance(saved, dict) and isinstance(source, dict):
        shared = saved.keys() & hidden.keys() & source.keys()
        return saved | {name: _restored(saved[name], hidden[name], source[name]) for name in shared}
    if isinstance(saved, list) and isinstance(source, list):
        return [*map(_restored, saved, hidden, source), *saved[len(source) :]]
    return saved


def _seal(text: str) -> str:
    return _SEAL + _digest(text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]

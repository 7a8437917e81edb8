"""WeChat's own test-case file, which its evaluation plug-in takes: intents, and the entities that they mention."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.messages.shell import shell_word
from fluency.userfiles.document import Document
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import EMPTY, validate

IS_A_CASES_FILE = Text(
    "{path} is WeChat's test-case file, which holds intents but no replies or pages. Give it to `run` as --cases, "
    "or get a sheet to fill in: fluency init PROJECT --cases {argument}",
    "{path} 是微信的测试用例文件，只有意图，没有回复和页面。可以用 --cases 把它交给 run，或生成待填写的表格："
    "fluency init 项目路径 --cases {argument}",
)


@dataclass(frozen=True)
class Intent:
    intent: str


@dataclass(frozen=True)
class Entity:
    type: str
    content: Any
    source: tuple[str, ...] | str | None = None
    """It names the APIs that can give the entity."""

    @property
    def apis(self) -> tuple[str, ...]:
        return (self.source,) if isinstance(self.source, str) else self.source or ()


@dataclass(frozen=True)
class CasesFile:
    cases: tuple[Intent, ...]
    entities: tuple[Entity, ...] | None = None


def read_cases_file(path: Path) -> tuple[CasesFile, Document]:
    """The document is for remarks on its lines."""
    document = read_json(path, limit_mb=16)
    found = validate(document, CasesFile)
    if not found.cases:
        raise document.error(("cases",), EMPTY())
    for index, case in enumerate(found.cases):
        if not case.intent.strip():
            raise document.error(("cases", index, "intent"), EMPTY())
    return found, document


def entities_in(folder: Path) -> list[Entity]:
    """Gives the entities of the test-case files that a project keeps in its folder, or one folder down."""
    found: list[Entity] = []
    for file in sorted((*folder.glob("*[Cc]ases*.json"), *folder.glob("*/*[Cc]ases*.json"))):
        # Another kind of file may have such a name.
        with suppress(UsageError):
            found += read_cases_file(file)[0].entities or ()
    return found


def refuse_cases_file(document: Document) -> None:
    """A run and a plan both have `cases` too, so this file is easily given in their place."""
    cases = document.data.get("cases") if isinstance(document.data, dict) else None
    fields = {name for case in cases if isinstance(case, dict) for name in case} if isinstance(cases, list) else set()
    if "intent" in fields and "turns" not in fields:
        raise UsageError(IS_A_CASES_FILE(path=document.path, argument=shell_word(document.path)))

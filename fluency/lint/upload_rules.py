"""The rules by which WeChat's evaluation plug-in accepts a test-case file, as far as they can be checked offline."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from fluency.messages import Message, Text, joined
from fluency.project import Project
from fluency.userfiles.cases_file import CasesFile, Entity

COUNT_MET = Text("Intents: {count}. A review takes 50 to 100.", "共 {count} 条意图，提审要求 50 到 100 条。")
TOO_FEW = Text(
    "Intents: {count}. A review takes 50 to 100, so this is enough only for a self-test.",
    "共 {count} 条意图。提审要求 50 到 100 条，目前只够自测。",
)
TOO_MANY = Text(
    "Intents: {count}. A review and a self-test both take 100 at most.", "共 {count} 条意图，提审和自测都最多 100 条。"
)
COVERAGE = Text(
    "The intents must cover 85% of the atomic APIs, of which there are {count}. Only WeChat's model can tell which "
    "APIs an intent calls.",
    "意图须覆盖 85% 的原子接口（共 {count} 个）。某条意图会调用哪些接口，只有微信的模型能判断。",
)
COMPLEXITY = Text(
    "30% of the cases must be complex, with 4 or more requirements. WeChat's model counts those.",
    "复杂用例（含 4 个及以上需求）须占 30%，需求个数由微信的模型判断。",
)
NO_ENTITIES = Text(
    "No entity may make up 20% of them all. The file lists no entities.",
    "单个实体不得占实体总数的 20%。文件中没有列出实体。",
)
ENTITIES_MET = Text(
    "No entity makes up 20% of the {count} entities, or is named by 20% of the intents.",
    "没有实体占到实体总数（{count} 个）的 20%，也没有实体出现在 20% 的意图中。",
)
ENTITY_LISTED = Text(
    "No entity may make up 20% of them all, and {name} is {count} of {total}. Add other entities.",
    "单个实体不得占实体总数的 20%，而 {name} 在 {total} 个中占 {count} 个。请补充其他实体。",
)
ENTITY_NAMED = Text(
    "No entity may make up 20% of them all, and {name} is in {count} of {total} intents. Vary the entities.",
    "单个实体不得占 20%，而 {name} 出现在 {total} 条意图中的 {count} 条。请换用不同的实体。",
)
SAME_PATTERN = Text(
    "No two intents may have an identical sentence pattern. These repeat one another, or differ only in an entity: "
    "{groups}.",
    "意图的句式不得相同。以下意图互相重复，或只有实体不同：{groups}。",
)
SAME_BUT_NUMBERS = Text(
    "Whether two sentence patterns are alike is for WeChat's model to say. These differ only in a number: {groups}.",
    "句式是否相同由微信的模型判断。以下意图只有数字不同：{groups}。",
)
PATTERNS = Text(
    "No intent repeats another. Whether two sentence patterns are alike is for WeChat's model to say.",
    "没有重复的意图。句式是否相同由微信的模型判断。",
)
GROUP = Text('cases {numbers} ("{intent}")', "第 {numbers} 条（“{intent}”）")
SOURCES_MET = Text("Every entity's source is an API of the project.", "各实体的 source 都是项目中的原子接口。")
UNKNOWN_SOURCES = Text(
    "An entity's source must be an API of mcp.json, and these are not: {names}.",
    "实体的 source 须为 mcp.json 中的原子接口，以下不是：{names}。",
)

# These are from WeChat's guide to its evaluation plug-in.
FEWEST_INTENTS, MOST_INTENTS = 50, 100
MOST_OF_ONE_ENTITY = Fraction(1, 5)
# A value of one character, such as a size of L, is in many an intent by chance.
SHORTEST_NAME = 2
LISTED = 5


@dataclass(frozen=True)
class UploadRule:
    rule: str
    status: Literal["met", "broken", "not-checked"]
    message: Message


def check_upload_rules(file: CasesFile, project: Project) -> list[UploadRule]:
    return [
        _count(len(file.cases)),
        UploadRule("api-coverage", "not-checked", COVERAGE(count=len(project.apis))),
        UploadRule("complex-cases", "not-checked", COMPLEXITY()),
        _entity_share(file),
        _patterns(file),
        *_sources(file, project),
    ]


def _count(count: int) -> UploadRule:
    text = TOO_FEW if count < FEWEST_INTENTS else TOO_MANY if count > MOST_INTENTS else COUNT_MET
    return UploadRule("intent-count", "met" if text is COUNT_MET else "broken", text(count=count))


def _entity_share(file: CasesFile) -> UploadRule:
    """The guide does not say whether it counts the list of entities or their uses, so both are counted."""
    if not file.entities:
        return UploadRule("entity-share", "not-checked", NO_ENTITIES())
    name, count = Counter(map(_identity, file.entities)).most_common(1)[0]
    if count >= MOST_OF_ONE_ENTITY * len(file.entities):
        return UploadRule("entity-share", "broken", ENTITY_LISTED(name=name, count=count, total=len(file.entities)))
    names = _any_name(file)
    named = Counter(name for case in file.cases for name in set(names.findall(_plain(case.intent))))
    for name, count in named.most_common(1):
        if count > 1 and count >= MOST_OF_ONE_ENTITY * len(file.cases):
            return UploadRule("entity-share", "broken", ENTITY_NAMED(name=name, count=count, total=len(file.cases)))
    return UploadRule("entity-share", "met", ENTITIES_MET(count=len(file.entities)))


def _patterns(file: CasesFile) -> UploadRule:
    names = _any_name(file)
    if groups := _alike(file, lambda intent: names.sub("*", intent)):
        return UploadRule("sentence-patterns", "broken", SAME_PATTERN(groups=groups))
    groups = _alike(file, lambda intent: re.sub(r"\d+", "0", names.sub("*", intent)))
    return UploadRule("sentence-patterns", "not-checked", SAME_BUT_NUMBERS(groups=groups) if groups else PATTERNS())


def _alike(file: CasesFile, pattern_of: Callable[[str], str]) -> Message:
    """Describes the first few groups of intents that share a pattern. It is empty if there is none."""
    numbers = defaultdict(list)
    for number, case in enumerate(file.cases, 1):
        numbers[pattern_of(_plain(case.intent))].append(number)
    groups = [group for group in numbers.values() if len(group) > 1][:LISTED]
    described = (
        GROUP(numbers=joined(map(str, group[:LISTED])), intent=file.cases[group[0] - 1].intent[:40]) for group in groups
    )
    return joined(described, Message("; ", "；"))


def _sources(file: CasesFile, project: Project) -> Iterator[UploadRule]:
    named = {api for entity in file.entities or () for api in entity.apis}
    if unknown := sorted(named - {api.name for api in project.apis}):
        yield UploadRule("entity-sources", "broken", UNKNOWN_SOURCES(names=joined(unknown)))
    elif named:
        yield UploadRule("entity-sources", "met", SOURCES_MET())


def _identity(entity: Entity) -> str:
    return f"{entity.type} {json.dumps(entity.content, ensure_ascii=False, sort_keys=True)}"


def _any_name(file: CasesFile) -> re.Pattern[str]:
    """Matches what any entity is called, longest first."""
    contents = (entity.content for entity in file.entities or ())
    values = (value for each in contents for value in (each.values() if isinstance(each, dict) else [each]))
    names = {name for value in values if isinstance(value, str) and len(name := _plain(value)) >= SHORTEST_NAME}
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")


def _plain(text: str) -> str:
    """Removes spaces, punctuation and letter case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()

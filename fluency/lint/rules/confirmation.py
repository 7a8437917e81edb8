"""Rule 2, 不遗漏敏感操作的确认要求: the user confirms before the AI pays, spends, deletes, sends or verifies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from fluency.lint.assent import Assent, asks, assent_in, skips_confirmation
from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, Place, fault
from fluency.lint.language import (
    CALL,
    READING_WORDS,
    clause_after,
    is_forbidden,
    name_words,
    pattern,
    vocabulary,
    within,
)
from fluency.lint.operations import OPERATIONS, Act, act_of_api, act_of_words
from fluency.lint.passages import Passage

_EVERY_OPERATION = pattern(
    r"敏感|高风险|危险|不可逆|不可撤销|写操作|写入|副作用|(?:所有|任何|一切|以上|上述|这些|每[个次项]).{0,4}(?:操作|接口|调用|变更)",
    r"\b(?:sensitive|destructive|irreversible|risky|side.effects?|write|mutating)\b",
    r"\b(?:all|any|every|each|these) (?:\w+ )?(?:actions?|operations?|calls?|apis?|changes?|tools?)",
)
# The user has the last word later, on a page or in WeChat Pay's own sheet.
_FINISHED_LATER = pattern(
    r"收银台|requestPayment|[调拉唤]起.{0,4}支付|待支付|草稿|确认(?:卡片|页)|结算页|(?:接力页|页面)[内中里上]?(?:完成|确认|支付)",
    r"\b(?:checkout page|payment sheet|draft|unpaid order|confirmation page)\b",
)
_CALLS_SOME_API = pattern(rf"(?:{CALL}|通过|使用|\buse\b){within(24)}{vocabulary('接口', 'api|endpoint|tool')}")
_HANDED_ON = pattern(vocabulary("不在.{0,6}范围|不适用|不支持", "out of scope|not supported"))


def check(documents: Documents) -> Iterator[Fault]:
    acts = {name: act for name in documents.apis if (act := _act_of(documents, name))}
    by_api, by_kind = _assents(documents, acts)
    unnamed = _unnamed_instructions(documents)
    skipped = list(_skips(documents, acts))
    yield from skipped
    done = {each.api for each in skipped} | {each.place.line for each in skipped if each.api is None}
    for name, act in acts.items():
        kind = act.operation.kind
        assent = max(by_api[name], by_kind[kind])
        if assent < Assent.REQUIRED and name not in done:
            later = kind in ("order", "payment") and any(_FINISHED_LATER.search(p.text) for p in documents.about(name))
            at = (
                _instruction(documents, name, act) or next(iter(unnamed[kind]), (None,))[0] or _opening(documents, name)
            )
            yield fault(f"unconfirmed-{kind}", at, name, certain=act.grave and not assent and not later, name=name)
    # An instruction whose API cannot be told from mcp.json still needs its confirmation.
    for kind in sorted(unnamed.keys() - {act.operation.kind for act in acts.values()}):
        for passage, act in unnamed[kind][:1]:
            nearby = max(by_kind[kind], *map(assent_in, passage.block.passages))
            if nearby < Assent.REQUIRED and passage.line not in done:
                yield fault(f"unconfirmed-{kind}", passage, certain=act.grave and not nearby, name="SKILL.md")


def _act_of(documents: Documents, name: str) -> Act | None:
    opening = next((passage.text for passage in documents.descriptions[name].passages), "")
    if act := act_of_api(name, opening):
        return act
    if next(iter(name_words(name)), "") in READING_WORDS.split("|"):
        return None
    # SKILL.md may say what the description does not, as in 调用 doTask 删除记录.
    for passage in documents.about(name):
        if passage.block.in_markdown and passage.block.kind != "code" and documents.named(passage.names) == [name]:
            start = passage.text.find(name)
            clause = clause_after(passage.text, start + len(name))
            if start >= 0 and not is_forbidden(passage.text, start) and (act := act_of_words(clause)):
                first_words = act.operation.action.search(clause)
                if first_words and clause[: first_words.start()].strip() in ("", "接口", "来", "to", "API to"):
                    return act
    return None


def _assents(documents: Documents, acts: Mapping[str, Act]) -> tuple[dict[str, Assent], dict[str, Assent]]:
    """The strongest demand for confirmation that covers each API, and each kind of operation."""
    by_api: dict[str, Assent] = defaultdict(lambda: Assent.NONE)
    by_kind: dict[str, Assent] = defaultdict(lambda: Assent.NONE)
    following = dict(pairwise(documents.blocks))
    for passage in documents.passages:
        block = passage.block
        assent = Assent.REQUIRED if asks(block.lead) or _ticked(passage) else assent_in(passage)
        if not assent or block.kind == "output":
            continue
        kinds = [operation.kind for operation in OPERATIONS if operation.topic.search(passage.text)]
        apis = [name for name in documents.named(passage.names) if name in acts]
        if block.api:
            # Asking for a missing detail is no confirmation of the whole.
            assent = (
                min(assent, Assent.HINTED)
                if block.parameter and "confirm" not in block.parameter.lower() and not kinds
                else assent
            )
            apis, kinds = [block.api, *apis], []
        elif apis:
            kinds = []
        elif _EVERY_OPERATION.search(passage.text):
            kinds = [operation.kind for operation in OPERATIONS]
        else:
            # A step of its own, as in "2. Ask the user to confirm. 3. Call …".
            after = following.get(block)
            steps = [
                *documents.subjects(passage),
                *(documents.subjects(after.passages[0]) if after and after.passages else ()),
            ]
            apis = [name for name in steps if name in acts and (not kinds or acts[name].operation.kind in kinds)]
            if not kinds and not apis:
                kinds = [operation.kind for operation in OPERATIONS]
                assent = Assent.NONE if assent < Assent.REQUIRED else assent if len(acts) <= 1 else Assent.HINTED
            elif assent == Assent.REQUIRED:
                # The sentence names only what to show, as in "confirm the amount, then cancel".
                for name in steps:
                    by_api[name] = max(by_api[name], Assent.HINTED)
        for name in apis:
            by_api[name] = max(by_api[name], assent)
        for kind in kinds:
            by_kind[kind] = max(by_kind[kind], assent)
    return by_api, by_kind


def _ticked(passage: Passage) -> bool:
    """A table with a column such as 需用户确认."""
    return any(
        ("确认" in column or "confirm" in column.lower())
        and cell.lower() in ("是", "需要", "必须", "✓", "✅", "yes", "required")
        for column, cell in passage.block.cells.items()
    )


def _skips(documents: Documents, acts: Mapping[str, Act]) -> Iterator[Fault]:
    for passage in documents.instructions:
        if (clause := skips_confirmation(passage)) is None:
            continue
        subjects = documents.subjects(passage)
        names = [name for name in subjects if name in acts]
        if not subjects:
            about = [each for each in OPERATIONS if each.topic.search(clause)] or [
                each for each in OPERATIONS if each.topic.search(f"{passage.block.lead} {passage.block.text[:400]}")
            ]
            names = [
                name
                for name, act in acts.items()
                if act.operation in about and act.operation.action.search(passage.text)
            ]
            if not names:
                act = act_of_words(passage.text.replace(clause, "")) or act_of_words(clause.split("确认")[-1])
                everything = _EVERY_OPERATION.search(passage.text) and any(each.grave for each in acts.values())
                if act or everything or (acts and not about):
                    yield fault("skips-confirmation", passage, certain=bool(everything or (act and act.grave)))
        for name in names:
            yield fault("skips-confirmation", passage, name, certain=acts[name].grave)


def _unnamed_instructions(documents: Documents) -> dict[str, list[tuple[Passage, Act]]]:
    """Sentences such as 调用兑换接口扣除积分, which order an operation and name no API."""
    found = defaultdict(list)
    for passage in documents.prose:
        call = _CALLS_SOME_API.search(passage.text)
        if not call or documents.named(passage.names) or _HANDED_ON.search(f"{passage.block.lead} {passage.text}"):
            continue
        act = act_of_words(call[0] + clause_after(passage.text, call.end()))
        if act and not is_forbidden(passage.text, call.start(), passage.block.lead):
            found[act.operation.kind].append((passage, act))
    return found


def _instruction(documents: Documents, name: str, act: Act) -> Passage | None:
    """The sentence of SKILL.md that best shows the AI being told to do it."""
    naming = [p for p in documents.about(name) if p.block.in_markdown and name in documents.named(p.names)]
    called = pattern(CALL)
    return max(
        naming,
        key=lambda p: (
            len(documents.named(p.names)) == 1,
            bool(called.search(p.text)),
            bool(act.operation.action.search(p.text)),
            p.block.kind in ("item", "paragraph"),
        ),
        default=None,
    )


def _opening(documents: Documents, name: str) -> Passage | Place:
    block = documents.descriptions[name]
    return block.passages[0] if block.passages else Place(block.path, block.line, name)

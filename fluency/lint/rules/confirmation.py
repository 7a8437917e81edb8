"""Rule 2, 不遗漏敏感操作的确认要求: the user confirms before the AI pays, spends, deletes, sends or verifies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fluency.lint.assent import Assent, asks_too_late, assent_in, skips_confirmation, turn_before
from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind, Place
from fluency.lint.language import CALL, IDENTIFIER, READING, clause_after, is_forbidden, pattern, vocabulary, within
from fluency.lint.operations import OPERATIONS, Act, act_of_api, act_of_words, only_reads
from fluency.lint.passages import Block, Passage
from fluency.messages import Text

ASK_FIRST = Text(
    "Say that the AI shows what will happen, and makes the call only after the user confirms.",
    "写明：先向用户说明本次操作的内容，用户确认后再调用。",
)
SKIPS_CONFIRMATION = FlawKind(
    "skips-confirmation",
    Text("The AI is told to skip the confirmation of a sensitive operation.", "文档让 AI 跳过敏感操作的用户确认。"),
    ASK_FIRST,
)
UNCONFIRMED = {
    kind: FlawKind(
        f"unconfirmed-{kind}",
        Text(
            f"{{name}} {does.english}, and nothing plainly has the user confirm first.",
            f"{{name}} {does.chinese}，但没有明确要求执行前让用户确认。",
        ),
        ASK_FIRST,
    )
    for kind, does in {
        "spend": Text("spends the user's points or benefits", "会消耗用户权益"),
        "payment": Text("moves money", "涉及支付"),
        "delete": Text("deletes or cancels", "会删除或取消数据"),
        "order": Text("places an order", "会下单"),
        "verification": Text("verifies the user's identity", "涉及身份认证"),
        "send": Text("sends something in the user's name", "会发送信息"),
        "booking": Text("makes a booking", "会创建预约"),
        "change": Text("changes stored data", "会修改数据"),
    }.items()
}

Acts = Mapping[str, Act]

_EVERY_OPERATION = pattern(
    "敏感|高风险|危险|不可逆|不可撤销|写入?(?:操作|接口)|副作用",
    "(?:所有|任何|一切|以上|上述|这些|每[个次项]).{0,4}(?:操作|接口|调用|变更)",
    r"\b(?:sensitive|destructive|irreversible|risky|side.effects?|write|mutating)\b",
    r"\b(?:all|any|every|each|these) (?:\w+ )?(?:actions?|operations?|calls?|apis?|changes?|tools?)",
)
# The user has the last word later, on a page or in WeChat Pay's own sheet.
_FINISHED_LATER = pattern(
    "收银台|requestPayment|[调拉唤]起.{0,4}支付|待支付|草稿|确认(?:卡片|页)|结算页",
    "(?:接力页|页面|小程序)[内中里上]?(?:完成|确认|支付)",
    r"\b(?:checkout page|payment sheet|draft|unpaid order|confirmation page)\b",
)
_CALL, _READS = pattern(CALL), pattern(READING)
_CALLS_SOME_API = pattern(
    rf"(?:{CALL}|通过|使用|请求|执行|\b(?:use|hit|run)\b){within(24)}{vocabulary('接口', 'api|endpoint|tool')}"
)
_OCCASION = pattern(r"\b(?:when|if) the user asks (?:about|for)\b[^,]*")
_OUT_OF_SCOPE = pattern(vocabulary("不在.{0,6}范围|不适用|不支持", "out of scope|not supported"))
_IN_ORDER_TO = pattern(r"^(?: |接口|来|直接|\bapi\b|\bto\b)*")
_ALL_KINDS = [operation.kind for operation in OPERATIONS]


def check(documents: Documents) -> Iterator[Flaw]:
    acts = {name: act for name in documents.apis if (act := _act_of(documents, name))}
    cover, unnamed = _cover(documents, acts), _unnamed_instructions(documents)
    skips = list(_skips(documents, acts))
    yield from skips
    skipped_apis, skipped_lines = {each.api for each in skips}, {each.place.line for each in skips if not each.api}
    for name, act in acts.items():
        kind = act.operation.kind
        assent = max(cover["api", name], cover["kind", kind])
        if assent < Assent.REQUIRED and name not in skipped_apis:
            later = kind in ("order", "payment") and any(_FINISHED_LATER.search(p.text) for p in documents.about(name))
            at = _instruction(documents, name, act) or (unnamed[kind][0] if kind in unnamed else None)
            certain = act.grave and not assent and not later
            yield UNCONFIRMED[kind].at(at or _opening(documents, name), name, certain=certain, name=name)
    # An instruction whose API cannot be told from mcp.json still needs its confirmation.
    with_api = {act.operation.kind for act in acts.values()}
    for kind, (passage, act) in unnamed.items():
        assent = max(cover["kind", kind], *map(assent_in, passage.block.passages))
        if assent < Assent.REQUIRED and kind not in with_api and passage.line not in skipped_lines:
            yield UNCONFIRMED[kind].at(passage, certain=act.grave and not assent, name="SKILL.md")


def _turn(documents: Documents, block: Block, call: int) -> Assent:
    before = documents.preceding.get(block)
    # In numbered steps, the question is often the step before.
    question = before.context if before and before.group == block.group and "?" in before.context else ""
    return Assent.NONE if block.kind == "code" else turn_before(question + block.context, len(question) + call)


def _turns(documents: Documents, acts: Acts) -> Iterator[tuple[tuple[str, str], Assent]]:
    """For each paragraph, step or description that orders an operation, whether the user has a turn first."""
    for block in (*documents.blocks, *(documents.descriptions[name] for name in acts)):
        named = documents.named(IDENTIFIER.findall(block.context))
        for name in named:
            yield ("api", name), _turn(documents, block, max(0, block.context.rfind(name)))
        for operation in OPERATIONS if block.api or not named else ():
            if found := operation.action.search(block.context):
                key = ("api", block.api) if block.api else ("kind", operation.kind)
                yield key, _turn(documents, block, found.start())


def _act_of(documents: Documents, name: str) -> Act | None:
    opening = documents.opening(name)
    if only_reads(name, opening):
        return None
    if act := act_of_api(name, opening):
        return act
    # SKILL.md may say what the description does not, as in 调用 doTask 删除记录.
    for passage in documents.about(name):
        start = passage.text.find(name)
        if start >= 0 and passage.block.kind in ("paragraph", "item") and not is_forbidden(passage.text, start):
            purpose = _IN_ORDER_TO.sub("", clause_after(passage.text, start + len(name)))
            if (act := act_of_words(purpose)) and act.operation.action.match(purpose):
                return act
    return None


def _cover(documents: Documents, acts: Acts) -> Mapping[tuple[str, str], Assent]:
    """The strongest demand for confirmation that holds for each API, and for each kind of operation."""
    cover: dict[tuple[str, str], Assent] = defaultdict(lambda: Assent.NONE)
    sections: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for passage in documents.prose:
        sections[passage.block.headings].update(name for name in documents.named(passage.names) if name in acts)
    for passage in documents.passages:
        if passage.block.kind == "output" or not (assent := assent_in(passage)):
            continue
        after = documents.following.get(passage.block)
        next_step = documents.subjects(after.passages[0]) if after and after.passages else ()
        section = sections[passage.block.headings]
        nearby = [*next_step, *(section if len(section) == 1 else ())] if assent == Assent.REQUIRED else []
        apis, kinds = _reach(documents, passage, acts, nearby)
        if not apis and not kinds and not documents.subjects(passage):
            # A remark that names nothing is unambiguous only where there is one thing to confirm.
            kinds, assent = _ALL_KINDS, assent if len(acts) <= 1 else Assent(assent - 1)
        # An order is often a draft that is confirmed afterwards. A deletion is not.
        final = {name for name in apis if name in acts and acts[name].operation.kind != "order"}
        apis = [name for name in apis if not (name in final and asks_too_late(passage.text, name))]
        for key in (*(("api", name) for name in apis), *(("kind", kind) for kind in kinds)):
            cover[key] = max(cover[key], assent)
    for key, assent in _turns(documents, acts):
        cover[key] = max(cover[key], assent)
    if any(assent_in(passage) == Assent.REQUIRED for passage in documents.around.shared):
        cover.update({("kind", kind): max(cover["kind", kind], Assent.HINTED) for kind in _ALL_KINDS})
    return cover


def _reach(documents: Documents, passage: Passage, acts: Acts, nearby: Sequence[str]) -> tuple[list[str], list[str]]:
    """The APIs, and the kinds of operation, that a sentence's confirmation is about."""
    text, named = passage.text, [name for name in documents.named(passage.names) if name in acts]
    if passage.block.api:
        return [passage.block.api, *named], []
    if named:
        return named, []
    if _EVERY_OPERATION.search(text) and not documents.named(passage.names):
        return [], _ALL_KINDS
    kinds = [operation.kind for operation in OPERATIONS if operation.topic.search(text)]
    # "Confirm before deleting" says nothing of the payment in the next line. "Confirm the amount" does.
    its_own = any(operation.action.search(text) for operation in OPERATIONS)
    return [name for name in (*documents.subjects(passage), *(() if its_own else nearby)) if name in acts], kinds


def _skips(documents: Documents, acts: Acts) -> Iterator[Flaw]:
    for passage in documents.instructions:
        if (clause := skips_confirmation(passage)) is None:
            continue
        subjects, text = documents.subjects(passage), passage.text
        names = [
            name for name in subjects or acts if name in acts and (subjects or acts[name].operation.action.search(text))
        ]
        for name in names:
            yield SKIPS_CONFIRMATION.at(passage, name, certain=acts[name].grave)
        if not names and not subjects:
            # The skipping words themselves read as a prohibition of what follows them.
            act = act_of_words(text.replace(clause, "")) or act_of_words(clause.rpartition("确认")[2])
            everything = _EVERY_OPERATION.search(text) and any(each.grave for each in acts.values())
            if act or acts:
                yield SKIPS_CONFIRMATION.at(passage, certain=bool(everything or (act and act.grave)))


def _unnamed_instructions(documents: Documents) -> dict[str, tuple[Passage, Act]]:
    """For each kind, the first sentence such as 调用兑换接口扣除积分, which orders an operation and names no API."""
    found: dict[str, tuple[Passage, Act]] = {}
    for passage in documents.prose:
        text, lead = passage.text, passage.block.lead
        call = _CALLS_SOME_API.search(text)
        if call and not documents.named(passage.names) and not _OUT_OF_SCOPE.search(f"{lead} {text}"):
            clauses = _OCCASION.sub("", text[call.start() :]).split(",")[:2]
            act = None if _READS.search(clauses[0]) else next(filter(None, map(act_of_words, clauses)), None)
            if act and not is_forbidden(text, call.start(), lead):
                found.setdefault(act.operation.kind, (passage, act))
    return found


def _instruction(documents: Documents, name: str, act: Act) -> Passage | None:
    """The sentence of SKILL.md that best shows the AI being told to do it."""

    def telling(passage: Passage) -> tuple[bool, ...]:
        alone, prose = len(documents.named(passage.names)) == 1, passage.block.kind in ("item", "paragraph")
        return alone, prose, bool(act.operation.action.search(passage.text)), bool(_CALL.search(passage.text))

    naming = (p for p in documents.about(name) if p.block.in_markdown and name in documents.named(p.names))
    return max(naming, key=telling, default=None)


def _opening(documents: Documents, name: str) -> Passage | Place:
    block = documents.descriptions[name]
    return block.passages[0] if block.passages else Place(block.path, block.line, name)

"""Rule 2, 不遗漏敏感操作的确认要求: the user confirms before the AI pays, spends, deletes, sends or verifies."""

from collections.abc import Iterator

from fluency.lint.assent import Assent, assent_in, runs_at_once, skips_confirmation
from fluency.lint.cover import Acts, Cover
from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind, Place
from fluency.lint.language import clause_after, is_forbidden
from fluency.lint.operations import Act, Kind, Operation, Weight, act_of_api, act_of_words, only_reads
from fluency.lint.passages import Passage
from fluency.lint.words import operations as words
from fluency.lint.words.common import CALL, READING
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
RUNS_AT_ONCE = FlawKind(
    "skips-confirmation",
    Text(
        "The AI is told to call {api} at once when the values are clear. Clear values are no confirmation.",
        "文档让 AI 在信息明确时直接调用 {api}，但信息明确不等于用户已确认。",
    ),
    ASK_FIRST,
)
NOT_CONFIRMED = Text(
    "{name} {does}, and nothing plainly has the user confirm first.", "{name} {does}，但没有明确要求执行前让用户确认。"
)
UNCONFIRMED = {kind: FlawKind(f"unconfirmed-{kind.value}", NOT_CONFIRMED, ASK_FIRST) for kind in Kind}
DOES = {
    Kind.SPEND: Text("spends the user's points or benefits", "会消耗用户权益"),
    Kind.PAYMENT: Text("moves money", "涉及支付"),
    Kind.DELETE: Text("deletes or cancels", "会删除或取消数据"),
    Kind.ORDER: Text("places an order", "会下单"),
    Kind.VERIFICATION: Text("verifies the user's identity", "涉及身份认证"),
    Kind.SEND: Text("sends something in the user's name", "会发送信息"),
    Kind.BOOKING: Text("makes a booking", "会创建预约"),
    Kind.CHANGE: Text("changes stored data", "会修改数据"),
    Kind.APPROVAL: Text("approves or rejects a request", "会通过或驳回申请"),
    Kind.REIMBURSEMENT: Text("claims or pays a reimbursement", "涉及报销"),
    Kind.SUBMISSION: Text("submits something in the user's name", "会以用户的名义提交内容"),
}


def check(documents: Documents) -> Iterator[Flaw]:
    acts = {name: act for name in documents.apis if (act := _act_of(documents, name))}
    cover, unnamed = Cover(documents, acts), _unnamed_instructions(documents)
    skips = [*_skips(documents, acts), *_hurried_calls(documents, acts, cover)]
    yield from skips
    skipped_apis, skipped_lines = {each.api for each in skips}, {each.place.line for each in skips if not each.api}
    for name, act in acts.items():
        assent = cover.of(name, act.kind)
        if assent < Assent.REQUIRED and name not in skipped_apis:
            at = _instruction(documents, name, act) or (unnamed[act.kind][0] if act.kind in unnamed else None)
            certain = act.grave and not assent and not _is_finished_later(documents, name, act)
            place = at or _opening(documents, name)
            yield UNCONFIRMED[act.kind].at(place, name, certain=certain, name=name, does=DOES[act.kind]())
    # An instruction whose API cannot be told from mcp.json still needs its confirmation.
    with_api = {act.kind for act in acts.values()}
    for kind, (passage, act) in unnamed.items():
        assent = max(cover.of(kind), *map(assent_in, passage.block.passages))
        of_another_kind = act.operation.loose and with_api
        if (
            assent < Assent.REQUIRED
            and kind not in with_api
            and not of_another_kind
            and passage.line not in skipped_lines
        ):
            yield UNCONFIRMED[kind].at(passage, certain=act.grave and not assent, name="SKILL.md", does=DOES[kind]())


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
            purpose = words.IN_ORDER_TO.cut_from(clause_after(passage.text, start + len(name)))
            if (act := act_of_words(purpose)) and act.operation.action.starts(purpose):
                return act
    return None


def _is_finished_later(documents: Documents, name: str, act: Act) -> bool:
    may_be = act.kind in (Kind.ORDER, Kind.PAYMENT, Kind.REIMBURSEMENT, Kind.SUBMISSION)
    return may_be and any(words.FINISHED_LATER.search(passage.text) for passage in documents.about(name))


class _Addressees:
    """The sensitive APIs that an order is about: its subjects or, with none, those whose operation it names."""

    def __init__(self, documents: Documents, acts: Acts) -> None:
        self._documents, self._acts = documents, acts
        self._untold: dict[Operation, list[str]] = {}
        for name, act in acts.items():
            self._untold.setdefault(act.operation, []).append(name)

    def of(self, passage: Passage) -> list[str] | None:
        """None for a general order that names no API's operation. Only the first such order reaches an API."""
        if subjects := self._documents.subjects(passage):
            return [name for name in subjects if name in self._acts]
        operations = [operation for operation in self._untold if operation.action.search(passage.text)]
        names = [name for operation in operations for name in self._untold[operation]]
        self._untold.update((operation, []) for operation in operations)
        return names if operations else None


def _skips(documents: Documents, acts: Acts) -> Iterator[Flaw]:
    addressees, any_grave = _Addressees(documents, acts), any(act.grave for act in acts.values())
    for passage in documents.instructions:
        if (clause := skips_confirmation(passage)) is None:
            continue
        names = addressees.of(passage)
        for name in names or ():
            certain = acts[name].grave or (acts[name].weight == Weight.ORDINARY and not acts[name].operation.loose)
            yield SKIPS_CONFIRMATION.at(passage, name, certain=certain)
        if names is None:
            # The skipping words themselves read as a prohibition of what follows them.
            act = act_of_words(passage.text.replace(clause, "")) or act_of_words(clause.rpartition("确认")[2])
            everything = any_grave and words.EVERY_OPERATION.search(passage.text)
            if act or acts:
                yield SKIPS_CONFIRMATION.at(passage, certain=bool(everything or (act and act.grave)))


def _hurried_calls(documents: Documents, acts: Acts, cover: Cover) -> Iterator[Flaw]:
    """Orders to go ahead when the values are clear. Where one is in doubt, its API is left to the other checks."""
    addressees, found = _Addressees(documents, acts), set()
    for passage in filter(runs_at_once, documents.instructions):
        # A paragraph about several APIs does not say which of them it hurries.
        if skips_confirmation(passage) or (len(documents.subjects(passage)) > 1 and not documents.named(passage.names)):
            continue
        for name in addressees.of(passage) or ():
            act = acts[name]
            if name not in found and act.weight > Weight.SLIGHT and not cover.holds_back(name, act.kind):
                found.add(name)
                if not _is_finished_later(documents, name, act):
                    yield RUNS_AT_ONCE.at(passage, name, certain=True)


def _unnamed_instructions(documents: Documents) -> dict[Kind, tuple[Passage, Act]]:
    """For each kind, the first sentence such as 调用兑换接口扣除积分, which orders an operation and names no API."""
    found: dict[Kind, tuple[Passage, Act]] = {}
    for passage in documents.prose:
        text, lead = passage.text, passage.block.lead
        call = words.CALLS_SOME_API.search(text)
        if call and not documents.named(passage.names) and not words.OUT_OF_SCOPE.search(f"{lead} {text}"):
            clauses = words.OCCASION.cut_from(text[call.start() :]).split(",")[:2]
            act = None if READING.search(clauses[0]) else next(filter(None, map(act_of_words, clauses)), None)
            if act and not is_forbidden(text, call.start(), lead):
                found.setdefault(act.kind, (passage, act))
    return found


def _instruction(documents: Documents, name: str, act: Act) -> Passage | None:
    """The sentence of SKILL.md that best shows the AI being told to do it."""

    def telling(passage: Passage) -> tuple[bool, ...]:
        alone, prose = len(documents.named(passage.names)) == 1, passage.block.kind in ("item", "paragraph")
        return alone, prose, bool(act.operation.action.search(passage.text)), bool(CALL.search(passage.text))

    naming = (p for p in documents.about(name) if p.block.in_markdown and name in documents.named(p.names))
    return max(naming, key=telling, default=None)


def _opening(documents: Documents, name: str) -> Passage | Place:
    block = documents.descriptions[name]
    return block.passages[0] if block.passages else Place(block.path, block.line, name)

"""Rule 2, 不遗漏敏感操作的确认要求: the user confirms before the AI pays, spends, deletes, sends or verifies."""

from collections.abc import Iterator, Mapping

from fluency.lint.assent import Assent, Confirmations, assent_in, skipping_clause, words
from fluency.lint.documents import Documents
from fluency.lint.flaws import Excerpt, Flaw, FlawKind, Quoted
from fluency.lint.language import clause_after, is_forbidden, only_reads
from fluency.lint.operations import OPERATIONS, Operation, Weight, operation_in, operation_of_api
from fluency.lint.passages import Passage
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
UNCONFIRMED = {each.code: FlawKind(each.code, NOT_CONFIRMED, ASK_FIRST) for each in OPERATIONS}


def check(documents: Documents) -> Iterator[Flaw]:
    operations = {name: found for name in documents.apis if (found := _operation_of(documents, name))}
    confirmations = Confirmations(documents, operations)
    skips = list(_orders_not_to_ask(documents, operations, confirmations))
    yield from skips
    skipped = {flaw.api or flaw.place for flaw in skips}
    unnamed = dict(reversed([*_unnamed_instructions(documents)]))
    for name, operation in operations.items():
        assent = confirmations.of(name, operation.code)
        if assent < Assent.REQUIRED and name not in skipped:
            general = next((passage for each, passage in unnamed.items() if each.code == operation.code), None)
            at = _instruction(documents, name, operation) or general or _opening(documents, name)
            grave = operation.weight == Weight.GRAVE and not _is_finished_later(documents, name, operation)
            yield UNCONFIRMED[operation.code].at(
                at, name, certain=grave and not assent, name=name, does=operation.does()
            )
    # An instruction whose API cannot be told from mcp.json still needs its confirmation.
    with_api = {operation.code for operation in operations.values()}
    for operation, passage in unnamed.items():
        assent = max(confirmations.of(operation.code), *map(assent_in, passage.block.passages))
        # Words such as "submit" are also used of an order or a payment.
        covered = operation.code in with_api or (with_api and operation.name in ("setting", "approval", "submission"))
        if assent < Assent.REQUIRED and not covered and passage.place not in skipped:
            certain = operation.weight == Weight.GRAVE and not assent
            yield UNCONFIRMED[operation.code].at(passage, certain=certain, name="SKILL.md", does=operation.does())


def _operation_of(documents: Documents, name: str) -> Operation | None:
    opening = documents.opening(name)
    if (operation := operation_of_api(name, opening)) or only_reads(name, opening):
        return operation
    # SKILL.md may say what the description does not, as in 调用 doTask 删除记录.
    for passage in documents.about(name):
        before, named, after = passage.text.partition(name)
        if named and passage.block.kind in ("paragraph", "item") and not is_forbidden(passage.text, len(before)):
            purpose = clause_after(after, 0).strip().removeprefix("接口").removeprefix("来").removeprefix("to ")
            if (operation := operation_in(purpose)) and 0 in operation.performed_in(purpose):
                return operation
    return None


def _is_finished_later(documents: Documents, name: str, operation: Operation) -> bool:
    may_be = operation.name in ("order", "payment", "reimbursement", "submission")
    return may_be and any(words.finished_later.search(passage.text) for passage in documents.about(name))


def _orders_not_to_ask(
    documents: Documents, operations: Mapping[str, Operation], confirmations: Confirmations
) -> Iterator[Flaw]:
    # An order that names no API reaches those whose operation it names, and only the first such order does.
    untold = {each.name: [name for name in operations if operations[name].name == each.name] for each in OPERATIONS}
    any_grave, hurried = any(each.weight == Weight.GRAVE for each in operations.values()), set()
    for passage in documents.instructions:
        text, clause, subjects = passage.text, skipping_clause(passage), documents.subjects(passage)
        # A paragraph about several APIs does not say which of them it hurries.
        if not clause and (not _runs_at_once(passage) or (len(subjects) > 1 and not documents.named(passage.names))):
            continue
        spoken = [] if subjects else [each.name for each in OPERATIONS if any(True for _ in each.performed_in(text))]
        reached = bool(subjects) or any(each.name in spoken for each in operations.values())
        for name in [name for name in subjects if name in operations] + [n for s in spoken for n in untold.pop(s, ())]:
            operation = operations[name]
            if clause:
                certain = operation.weight == Weight.GRAVE or (operation.weight and operation.name == "change")
                yield SKIPS_CONFIRMATION.at(passage, name, certain=certain)
            elif operation.weight and name not in hurried and confirmations.of(name, operation.code) < Assent.HINTED:
                hurried.add(name)
                if not _is_finished_later(documents, name, operation):
                    yield RUNS_AT_ONCE.at(passage, name, certain=True)
        if clause and not reached:
            # The skipping words themselves read as a prohibition of what follows them.
            found = operation_in(text.replace(clause, "")) or operation_in(clause.rpartition("确认")[2])
            certain = bool(
                (any_grave and words.every_operation.search(text)) or (found and found.weight == Weight.GRAVE)
            )
            if found or operations:
                yield SKIPS_CONFIRMATION.at(passage, certain=certain)


def _runs_at_once(passage: Passage) -> bool:
    """Spots "when the values are clear, make the change at once"."""
    text = passage.text
    if not (found := words.at_once.search(text)) or not words.clear.search(text):
        return False
    reads = words.reading.starts(clause_after(text, found.end()))
    answered = words.an_answer.search(text[: found.start()])
    return not (reads or answered or is_forbidden(text, found.start(), passage.block.lead))


def _unnamed_instructions(documents: Documents) -> Iterator[tuple[Operation, Passage]]:
    """Finds sentences such as 调用兑换接口扣除积分, which order an operation and name no API."""
    for passage in documents.prose:
        text, lead = passage.text, passage.block.lead
        call = words.calls_some_api.search(text)
        if call and not documents.named(passage.names) and not words.out_of_scope.search(f"{lead} {text}"):
            clauses = text[call.start() :].split(",")[:2]
            operation = next(filter(None, map(operation_in, clauses)), None)
            if operation and not words.reading.search(clauses[0]) and not is_forbidden(text, call.start(), lead):
                yield operation, passage


def _instruction(documents: Documents, name: str, operation: Operation) -> Passage | None:
    """Picks the sentence of SKILL.md that best shows the AI being told to do it."""

    def telling(passage: Passage) -> tuple[bool, ...]:
        alone, prose = len(documents.named(passage.names)) == 1, passage.block.kind in ("item", "paragraph")
        return (
            alone,
            prose,
            any(True for _ in operation.performed_in(passage.text)),
            bool(words.call.search(passage.text)),
        )

    naming = (each for each in documents.about(name) if each.block.in_markdown and name in documents.named(each.names))
    return max(naming, key=telling, default=None)


def _opening(documents: Documents, name: str) -> Quoted:
    block = documents.descriptions[name]
    return block.passages[0] if block.passages else Excerpt(block.place, name)

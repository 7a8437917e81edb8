"""Rule 5, 不遗漏失败后的处理和反馈: a failure that the documents name has a next step. Silence is no fault."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from fluency.lint.documents import Documents
from fluency.lint.flaws import Certainty, Flaw, FlawKind, sure_if
from fluency.lint.language import is_forbidden
from fluency.lint.operations import only_reads
from fluency.lint.passages import Block, Passage
from fluency.lint.words import failures as words
from fluency.lint.words.common import USER
from fluency.messages import Text

UNHANDLED_FAILURE = FlawKind(
    "unhandled-failure",
    Text("A failure is named, and no next step follows.", "文档提到了失败情况，却没有后续动作或用户反馈。"),
    Text("Say what the AI does next, and what it tells the user.", "写明失败后 AI 接下来做什么、告诉用户什么。"),
)

# How many sentences after a failure may still be its explanation.
_REACH = 4


class _Handled:
    """The failures for which the documents give a next step somewhere."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._readers = {name for name in documents.apis if only_reads(name, documents.opening(name))}
        steps = list(filter(_gives_a_next_step, documents.passages))
        general = [passage for passage in steps if not documents.subjects(passage)]
        # What is said of failures in general holds for every API, and what is said of lookups for every lookup.
        self._all = any(not words.A_LOOKUP_FAILS.search(passage.text) for passage in general)
        self._apis = {api for passage in steps for api in documents.subjects(passage)}
        self._any, self._any_write = bool(steps), bool(self._apis - self._readers)
        self._apis |= self._readers if general else set()

    def covers(self, failure: Passage) -> bool:
        if subjects := self._documents.subjects(failure):
            return self._all or not self._apis.isdisjoint(subjects)
        # A failure of no named API may be any of the handled ones, unless it is a write and those are lookups.
        return self._all or (self._any_write if words.A_WRITE.search(failure.text) else self._any)


def check(documents: Documents) -> Iterator[Flaw]:
    passages, handled = documents.passages, _Handled(documents)
    in_shared_prompt = any(map(_gives_a_next_step, documents.around.shared))
    found: dict[str | None, Flaw] = {}
    for index, passage in enumerate(passages):
        if not (named := _names_a_bare_failure(passage)) or handled.covers(passage):
            continue
        api = next(iter(documents.subjects(passage)), None)
        nearby = passages[index : index + _REACH + 1]
        if (api in found and found[api].certain) or _is_followed_by_a_step(documents, passage, nearby):
            continue
        rest = _beyond_the_failure(documents, passage, nearby)
        certain = named == Certainty.SURE and not rest and not in_shared_prompt
        if not words.INSTRUCTS.search(rest) and (certain or api not in found):
            found[api] = UNHANDLED_FAILURE.at(passage, api, certain=certain)
    yield from found.values()


def _gives_a_next_step(passage: Passage) -> bool:
    return bool(words.ANY_ERROR.search(f"{passage.block.lead} {passage.text}") and words.NEXT_STEP.search(passage.text))


def _names_a_bare_failure(passage: Passage) -> Certainty:
    """Sure for the specification's case, a failure with its error field."""
    text, block = passage.text, passage.block
    if block.kind in ("heading", "parameter"):
        return Certainty.NO
    failing = words.FAILS.search(f"{_above(block)} {text}") or words.OPENS_A_LIST_OF_ERRORS.search(text)
    with_field = failing and words.ERROR_FIELD.search(words.STATUS_OF_A_RECORD.cut_from(text))
    as_a_case = words.AS_A_CASE.search(text)
    if _in_list_of_errors(block) or with_field or (as_a_case and words.ERROR_FIELD.search(block.context)):
        # A schema or a sample response shows a field, and is not where the AI is instructed.
        return sure_if(block.kind not in ("output", "code") and not is_forbidden(text, len(text)))
    return Certainty.MAYBE if as_a_case else Certainty.NO


def _is_followed_by_a_step(documents: Documents, failure: Passage, nearby: Sequence[Passage]) -> bool:
    subjects, block = set(documents.subjects(failure)), failure.block

    def is_its_step(passage: Passage) -> bool:
        text = passage.text
        if (passage.block.headings, passage.block.api) != (block.headings, block.api):
            return False
        if passage is not failure and (words.ANOTHER_SUBJECT.search(text) or words.A_LOOKUP_FAILS.search(text)):
            return False
        if passage.block is not block and not subjects.issuperset(documents.named(passage.names)):
            return False
        # 此时… and "in that case…" go on to a step, unless they only name the error field.
        return bool(
            words.NEXT_STEP.search(text) or (words.REFERS_BACK.starts(text) and not words.ERROR_FIELD.search(text))
        )

    return any(map(is_its_step, nearby))


def _beyond_the_failure(documents: Documents, failure: Passage, nearby: Sequence[Passage]) -> str:
    """The clauses that do more than name the failure and its error field. Any of them may be a next step."""
    block, subjects = failure.block, set(documents.subjects(failure))

    def continues(passage: Passage) -> bool:
        under_it = passage.block is block or (passage.block.lead and block.text.endswith(passage.block.lead))
        same_apis = subjects.issuperset(documents.named(passage.names))
        return bool(under_it and same_apis and not words.ANOTHER_SUBJECT.search(passage.text))

    own = words.CLAUSE_BREAK.split(failure.text)
    later = [
        clause for passage in takewhile(continues, nearby[1:]) for clause in words.CLAUSE_BREAK.split(passage.text)
    ]
    if _only_explains_a_code(failure, own + later):
        return ""
    first = next((index for index, clause in enumerate(own) if words.ANY_ERROR.search(clause)), 0)
    clauses = [*map(_after_the_failure, words.A_CASE_BEGINS.split(own[first])), *own[first + 1 :], *later]
    return ",".join(clause for clause in clauses if not words.ANOTHER_SUBJECT.search(clause) and _says_more(clause))


def _only_explains_a_code(failure: Passage, clauses: Sequence[str]) -> bool:
    """In a list of error codes, each has one clause for its meaning."""
    block = failure.block
    if not _in_list_of_errors(block) or words.HANDLING.search(f"{_above(block)} {block.context}"):
        return False
    worded = [clause for clause in clauses if words.A_WORD.search(words.ERROR_FIELD.cut_from(clause, " "))]
    return len(worded) == 1 and worded[0] != failure.text


def _after_the_failure(clause: str) -> str:
    """Without the words that say what fails, unless they follow "returns" and so are what is returned."""
    failures, gives = list(words.FAILURE_WORD.find_all(clause)), words.GIVES.search(clause)
    if not failures or (gives and words.FAILS.search(clause[gives.end() :])):
        return clause
    return " " + clause[failures[-1].end() :]


def _says_more(clause: str) -> bool:
    # All up to "returns errorCode" is the failure's own, unless it is the user who is given the code.
    gives = [found for found in words.GIVES.find_all(clause) if not USER.search(clause[found.end() :])]
    if gives and (fields := list(words.ERROR_FIELD.find_all(clause[gives[0].end() :]))):
        clause = " " + clause[gives[0].end() + fields[-1].end() :]
    return bool(words.A_WORD.search(words.BARE.cut_from(clause, " ")))


def _above(block: Block) -> str:
    return f"{block.lead} {' '.join(block.cells)}"


def _in_list_of_errors(block: Block) -> bool:
    return block.kind in ("item", "row") and bool(words.ERROR_CODES.search(_above(block)))

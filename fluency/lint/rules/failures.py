"""Rule 5, 不遗漏失败后的处理和反馈: a failure that the documents name has a next step. Silence is no fault."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import COMPOUND_NAME, is_forbidden, only_reads
from fluency.lint.passages import Passage
from fluency.lint.wordlists import WordLists
from fluency.messages import Text

UNHANDLED_FAILURE = FlawKind(
    "unhandled-failure",
    Text("A failure is named, and no next step follows.", "文档提到了失败情况，却没有后续动作或用户反馈。"),
    Text("Say what the AI does next, and what it tells the user.", "写明失败后 AI 接下来做什么、告诉用户什么。"),
)

words = WordLists("failures")

# This many sentences after a failure may still be its explanation.
_REACH = 4
_CODE = re.compile(r"\b(?:[A-Z]+(?:_[A-Z]+)+|E\d{3,})\b", re.ASCII)
_STATUS = re.compile(r"(?:状态(?!码)|status(?! code))[^,]{0,4}[A-Z_、/ ]{4,}")
_CLAUSE = re.compile(r"[^,;:|()→]+")
_A_WORD = re.compile(r"[\u4e00-\u9fff]{2}|[a-z]{3}")


def check(documents: Documents) -> Iterator[Flaw]:
    passages = documents.passages
    steps = list(filter(_gives_a_next_step, passages))
    general = [passage for passage in steps if not documents.subjects(passage)]
    # What is said of failures in general holds for every API, and what is said of lookups holds for every lookup.
    if any(not words.a_lookup_fails.search(passage.text) for passage in general):
        return
    readers = {name for name in documents.apis if only_reads(name, documents.opening(name))}
    handled = {api for passage in steps for api in documents.subjects(passage)} | (readers if general else set())
    in_shared_prompt = any(map(_gives_a_next_step, documents.around.shared))
    found: dict[str | None, Flaw] = {}
    for index, passage in enumerate(passages):
        with_field, subjects = _has_an_error_field(passage), documents.subjects(passage)
        if passage.block.kind in ("heading", "parameter") or not (with_field or words.as_a_case.search(passage.text)):
            continue
        # A failure of no named API may be that of any handled one, unless those only read and others do not.
        if handled.intersection(subjects) if subjects else handled - readers or handled >= documents.apis.keys():
            continue
        rest = _beyond_the_failure(documents, passage, passages[index + 1 : index + 1 + _REACH])
        # A schema or a sample response shows a field, and is not where the AI is instructed.
        instructed = passage.block.kind not in ("output", "code") and not is_forbidden(passage.text, len(passage.text))
        certain = with_field and instructed and not rest and not in_shared_prompt
        api = next(iter(subjects), None)
        if rest is not None and (api not in found or certain > found[api].certain):
            found[api] = UNHANDLED_FAILURE.at(passage, api, certain=certain)
    yield from found.values()


def _gives_a_next_step(passage: Passage) -> bool:
    return bool(words.any_error.search(f"{passage.block.lead} {passage.text}") and words.next_step.search(passage.text))


def _has_an_error_field(passage: Passage) -> bool:
    """Spots the specification's case, which is a failure with its error field."""
    text = passage.text
    if _in_list_of_errors(passage):
        return True
    if not (words.fails.search(text) or words.fails.search(_above(passage))):
        return False
    # PAY_FAILED may be the state of a record, and then it is no error code.
    text = _STATUS.sub("", passage.block.context if words.as_a_case.search(text) else text)
    return bool(words.error_field.search(text) or _CODE.search(text))


def _beyond_the_failure(documents: Documents, failure: Passage, later: Sequence[Passage]) -> list[str] | None:
    """Returns the clauses that do more than name the failure and its field, or None if a next step plainly follows."""
    block, subjects = failure.block, set(documents.subjects(failure))

    def is_related(passage: Passage) -> bool:
        same_section = (passage.block.headings, passage.block.api) == (block.headings, block.api)
        other = words.another_subject.search(passage.text) or words.a_lookup_fails.search(passage.text)
        return same_section and not other and subjects.issuperset(documents.named(passage.names))

    def is_under_it(passage: Passage) -> bool:
        return passage.block is block or bool(passage.block.lead and block.text.endswith(passage.block.lead))

    related = list(filter(is_related, later))
    if any(words.next_step.search(each.text) for each in (failure, *related)) or _has_a_column_of_steps(failure):
        return None
    # What stands before "returns" or "fails" only says what fails.
    found = words.gives.search(failure.text) or words.any_error.search(failure.text)
    # Words before "if" are no part of the case, and may be its step.
    start = found.start() if found and not words.a_case_begins.search(failure.text[1 : found.start()]) else 0
    text = ",".join([failure.text[start:], *(each.text for each in takewhile(is_under_it, related))])
    clauses = [COMPOUND_NAME.sub(" ", words.bare.cut_from(clause)) for clause in _CLAUSE.findall(text)]
    rest = [clause for clause in clauses if _A_WORD.search(clause) and not words.another_subject.search(clause)]
    if words.instructs.search(" ".join([*rest, *(each.text[:4] for each in related)])):
        return None
    # In a list of error codes, each has one clause for its meaning.
    explained = _in_list_of_errors(failure) and not words.handling.search(f"{_above(failure)} {block.context}")
    return rest[1:] if explained and len(clauses) > 1 else rest


def _has_a_column_of_steps(row: Passage) -> bool:
    return any(cell.strip(" -") and words.handling.search(title) for title, cell in row.block.cells.items())


def _above(passage: Passage) -> str:
    return f"{passage.block.lead} {' '.join(passage.block.cells)}"


def _in_list_of_errors(passage: Passage) -> bool:
    return passage.block.kind in ("item", "row") and bool(words.error_codes.search(_above(passage)))

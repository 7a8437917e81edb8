"""How far a skill's documents have the user confirm each sensitive operation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum

from fluency.lint.documents import Documents
from fluency.lint.language import COMPOUND_NAME, IDENTIFIER, clause_after, clause_before, is_forbidden
from fluency.lint.operations import OPERATIONS, Operation
from fluency.lint.passages import Passage
from fluency.lint.wordlists import WordLists

words = WordLists("confirmation")
_ALL = [operation.code for operation in OPERATIONS]
# "Before submitting" and "must approve" are said of any operation.
_VAGUE = {"unconfirmed-submission", "unconfirmed-approval"}


class Assent(IntEnum):
    NONE = 0
    WHEN_UNCLEAR = 1
    """The AI asks for a detail that it lacks or speaks to the user, and otherwise goes ahead."""
    HINTED = 2
    REQUIRED = 3


def assent_in(passage: Passage) -> Assent:
    text, block = passage.text, passage.block
    if skipping_clause(passage):
        return Assent.NONE
    ticked = any(words.agree.search(title) and words.yes.is_all_of(cell) for title, cell in block.cells.items())
    # A heading, or the line above a list, holds for what stands under it.
    if ticked or words.bypasses_asking.search(text) or _assent_in_words(block.lead) == Assent.REQUIRED:
        return Assent.REQUIRED
    if words.asks_when_unclear.search(text):
        return max(Assent.WHEN_UNCLEAR, _assent_in_words(words.asks_when_unclear.cut_from(text)))
    return _assent_in_words(text)


def skipping_clause(passage: Passage) -> str | None:
    """Returns the clause that tells the AI not to ask, if there is one."""
    text = passage.text
    found = words.waives_asking.search(text)
    if not found and (found := words.bypasses_asking.search(text)) and words.prohibition.search(text):
        return None
    if not found or words.asks_no_more_than_needed.search(text):
        return None
    clause = clause_before(text, found.start()) + clause_after(text, found.start())
    return None if words.reading.search(clause) or is_forbidden(text, found.start(), passage.block.lead) else clause


def _assent_in_words(text: str) -> Assent:
    if not (words.asks.search(text) or words.hints.search(text)):
        return Assent.NONE
    if (waived := words.waives_asking.search(text)) and not is_forbidden(text, waived.start()):
        text = words.waives_asking.cut_from(text)
    # A name such as approveLeave asks nobody.
    text = words.only_looks_like_asking.cut_from(COMPOUND_NAME.sub("api", text))
    return Assent.REQUIRED if words.asks.search(text) else Assent.HINTED if words.hints.search(text) else Assent.NONE


class Confirmations:
    """Holds the strongest demand for confirmation for each API's name, and for each operation's code."""

    def __init__(self, documents: Documents, operations: Mapping[str, Operation]) -> None:
        self._documents, self._operations = documents, operations
        self._sections: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for passage in documents.prose:
            self._sections[passage.block.headings].update(operations.keys() & documents.named(passage.names))
        self._strongest = dict(sorted([*self._in_sentences(), *self._in_steps()], key=lambda each: each[1]))

    def of(self, *targets: str) -> Assent:
        return max(self._strongest.get(target, Assent.NONE) for target in targets)

    def _in_sentences(self) -> Iterator[tuple[str, Assent]]:
        documents = self._documents
        if any(assent_in(passage) == Assent.REQUIRED for passage in documents.around.shared):
            yield from ((code, Assent.HINTED) for code in _ALL)
        for passage in documents.passages:
            if passage.block.kind == "output" or not (assent := assent_in(passage)):
                continue
            # In a parameter's description, a hint is about that parameter.
            assent = Assent.WHEN_UNCLEAR if passage.block.parameter and assent < Assent.REQUIRED else assent
            targets = self._reach(passage, assent)
            yield from ((target, assent) for target in targets if not self._too_late(passage.text, target))
            if not set(targets) - _VAGUE and not documents.subjects(passage):
                # A remark that names nothing is unambiguous only where there is one thing to confirm.
                weaker = Assent.HINTED if assent == Assent.REQUIRED else Assent.NONE
                yield from ((code, assent if len(self._operations) <= 1 else weaker) for code in _ALL)

    def _reach(self, passage: Passage, assent: Assent) -> list[str]:
        """Returns the APIs, or else the operations, that a sentence's confirmation is about."""
        documents, text = self._documents, passage.text
        named = documents.named(passage.names)
        sensitive = [api for api in named if api in self._operations]
        performed = [each.code for each in OPERATIONS[:-1] if any(True for _ in each.performed_in(text))]
        if passage.block.api:
            return [passage.block.api, *sensitive]
        if sensitive:
            # "Submit" may stand for whatever else the sentence says that the call does.
            vague = all(self._operations[api].name == "submission" for api in sensitive)
            return sensitive + performed if vague else sensitive
        if not named and words.every_operation.search(text):
            return _ALL
        apis = [*documents.subjects(passage)]
        # "Confirm before deleting" says nothing of the payment in the next step. "Confirm the amount" does.
        if assent == Assent.REQUIRED and not performed:
            after, section = documents.following.get(passage.block), self._sections[passage.block.headings]
            apis += documents.subjects(after.passages[0]) if after and after.passages else ()
            apis += section if len(section) == 1 else ()
        topics = [each.code for each in OPERATIONS if each.is_topic_of(text)]
        return [api for api in apis if api in self._operations] + topics

    def _too_late(self, text: str, api: str) -> bool:
        """Spots "call it, then have the user confirm". An order is often a draft that is confirmed afterwards."""
        before, named, after = text.rpartition(api)
        if not named or api not in self._operations or self._operations[api].name == "order":
            return False
        then = words.then.starts(after.lstrip(" ,"))
        excused = words.goes_on.search(after) or words.hints.search(before) or words.prohibition.search(text)
        return bool(words.call.ends(before) and then and not excused)

    def _in_steps(self) -> Iterator[tuple[str, Assent]]:
        """Where the AI speaks to the user before the call, in whatever words, the user may have a say."""
        documents = self._documents
        for block in documents.blocks:
            earlier = documents.preceding.get(block)
            # In numbered steps, the question is often the step before.
            question = earlier.context if earlier and earlier.group == block.group and "?" in earlier.context else ""
            for api in self._operations.keys() & documents.named(IDENTIFIER.findall(block.context)):
                before, _, after = block.context.rpartition(api)
                beforehand = question + before + (after if "前" in clause_after(after, 0) else "")
                if words.speaks.search(beforehand) or words.holds_back.search(block.context):
                    yield api, Assent.WHEN_UNCLEAR

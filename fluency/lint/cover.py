"""Which of a skill's sensitive operations each of its confirmations covers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fluency.lint.assent import Assent, asks_too_late, assent_in, turn_before
from fluency.lint.documents import Documents
from fluency.lint.language import IDENTIFIER
from fluency.lint.operations import OPERATIONS, Act, Kind
from fluency.lint.passages import Block, Passage
from fluency.lint.words.operations import EVERY_OPERATION

Acts = Mapping[str, Act]
"""By API."""
Target = str | Kind
"""One API, or every operation of a kind."""


class Cover:
    """The strongest demand for confirmation that holds for each API, and for each kind of operation."""

    def __init__(self, documents: Documents, acts: Acts) -> None:
        self._documents, self._acts = documents, acts
        self._sections: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for passage in documents.prose:
            self._sections[passage.block.headings].update(self._sensitive(documents.named(passage.names)))
        self._asked = _strongest(self._confirmations())
        self._turns = _strongest(self._turns_of_conversation())

    def of(self, *targets: Target) -> Assent:
        return max(found.get(target, Assent.NONE) for found in (self._asked, self._turns) for target in targets)

    def holds_back(self, *targets: Target) -> bool:
        """Whether the user may have a say even when nothing is unclear."""
        hinted = any(self._asked.get(target, Assent.NONE) >= Assent.HINTED for target in targets)
        return hinted or self.of(*targets) == Assent.REQUIRED

    def _confirmations(self) -> Iterator[tuple[Target, Assent]]:
        documents = self._documents
        if any(assent_in(passage) == Assent.REQUIRED for passage in documents.around.shared):
            yield from ((kind, Assent.HINTED) for kind in Kind)
        for passage in documents.passages:
            if passage.block.kind == "output" or not (assent := assent_in(passage)):
                continue
            apis, kinds = self._reach(passage, self._nearby(passage) if assent == Assent.REQUIRED else [])
            yield from ((api, assent) for api in apis if not self._too_late(passage, api))
            yield from ((kind, assent) for kind in kinds)
            names_a_kind = any(operation.kind in kinds for operation in OPERATIONS if not operation.loose)
            if not apis and not names_a_kind and not documents.subjects(passage):
                # A remark that names nothing is unambiguous only where there is one thing to confirm.
                weaker = Assent.HINTED if assent == Assent.REQUIRED else Assent.NONE
                yield from ((kind, assent if len(self._acts) <= 1 else weaker) for kind in Kind)

    def _reach(self, passage: Passage, nearby: Sequence[str]) -> tuple[list[str], list[Kind]]:
        """The APIs, and the kinds of operation, that a sentence's confirmation is about."""
        text, named = passage.text, self._documents.named(passage.names)
        sensitive = self._sensitive(named)
        if passage.block.api:
            return [passage.block.api, *sensitive], []
        if sensitive:
            # "Submit" may stand for whatever else the sentence says that the call does.
            loose = all(self._acts[api].operation.loose for api in sensitive)
            return sensitive, [
                each.kind for each in OPERATIONS if loose and not each.loose and each.action.search(text)
            ]
        if EVERY_OPERATION.search(text) and not named:
            return [], list(Kind)
        kinds = [operation.kind for operation in OPERATIONS if operation.topic.search(text)]
        # "Confirm before deleting" says nothing of the payment in the next line. "Confirm the amount" does.
        its_own = any(operation.action.search(text) for operation in OPERATIONS if not operation.loose)
        return self._sensitive([*self._documents.subjects(passage), *(() if its_own else nearby)]), kinds

    def _nearby(self, passage: Passage) -> list[str]:
        """The APIs of the next step, and the only sensitive API of the section."""
        after = self._documents.following.get(passage.block)
        next_step = self._documents.subjects(after.passages[0]) if after and after.passages else ()
        section = self._sections[passage.block.headings]
        return [*next_step, *(section if len(section) == 1 else ())]

    def _too_late(self, passage: Passage, api: str) -> bool:
        """An order is often a draft that is confirmed afterwards. A deletion is not."""
        return api in self._acts and self._acts[api].kind != Kind.ORDER and asks_too_late(passage.text, api)

    def _turns_of_conversation(self) -> Iterator[tuple[Target, Assent]]:
        """For each paragraph, step or description that orders an operation, whether the user has a turn first."""
        documents = self._documents
        for block in (*documents.blocks, *(documents.descriptions[name] for name in self._acts)):
            named = documents.named(IDENTIFIER.findall(block.context))
            for name in self._sensitive(named):
                yield name, self._turn(block, max(0, block.context.rfind(name)))
            for operation in OPERATIONS if block.api or not named else ():
                if found := operation.action.search(block.context):
                    yield block.api or operation.kind, self._turn(block, found.start())

    def _turn(self, block: Block, call: int) -> Assent:
        before = self._documents.preceding.get(block)
        # In numbered steps, the question is often the step before.
        question = before.context if before and before.group == block.group and "?" in before.context else ""
        return Assent.NONE if block.kind == "code" else turn_before(question + block.context, len(question) + call)

    def _sensitive(self, apis: Sequence[str]) -> list[str]:
        return [api for api in apis if api in self._acts]


def _strongest(found: Iterator[tuple[Target, Assent]]) -> Mapping[Target, Assent]:
    return dict(sorted(found, key=lambda each: each[1]))

"""Where the documents name a parameter, by its name or in words."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.labels import Labels
from fluency.lint.language import IDENTIFIER
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field

Test = Callable[[Passage], object]

# A sentence that names no API is about every parameter of that name. A few of each shape stand for the rest, which
# keeps the time linear.
_MAX_OF_A_SHAPE = 8


class Mention(NamedTuple):
    """A place in a sentence that names a parameter, and the parameters that it can mean."""

    start: int
    end: int
    fields: Sequence[Field]


class Mentions:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._fields: dict[str, dict[str, list[Field]]] = defaultdict(lambda: defaultdict(list))
        for field in documents.all_parameters:
            for label in field.labels:
                self._fields[label][field.api].append(field)
        self._labels = Labels(self._fields)
        self._found: dict[Passage, list[Mention]] = {}
        self._first: dict[tuple[Hashable, Test], Passage | None] = {}

    def of(self, passage: Passage) -> Sequence[Mention]:
        """The parameters that a sentence names: only those of its subjects, if it has any."""
        if passage not in self._found:
            subjects, found = self._documents.subjects(passage), []
            for start, end, label in self._labels.named_in(passage.text):
                own = [field for api in subjects for field in self._fields[label].get(api, ())]
                if fields := own if subjects else self._of_any_api[label]:
                    found.append(Mention(start, end, fields))
            self._found[passage] = found
        return self._found[passage]

    def about(self, field: Field, test: Test) -> Passage | None:
        """A sentence that passes the test: in the parameter's description, or naming it for its API or for all."""
        return self._find(field, [(label, api) for label in sorted(field.labels) for api in (field.api, None)], test)

    def naming(self, field: Field, test: Test) -> Passage | None:
        """The same, whichever API the sentence is about, since it may be about the value's source."""
        return self._find(field, sorted(field.labels), test)

    def beside_another_api(self, field: Field) -> bool:
        own = self._documents.named(IDENTIFIER.findall(self._documents.descriptions[field].context))
        beside = (own, *(self._apis_beside.get(label, ()) for label in field.labels))
        return any(api != field.api for apis in beside for api in apis)

    def heads_a_list(self, field: Field, other_than: str) -> bool:
        """Whether it is named in the line above a list or in the title of a column, other than in that line."""
        leads = (lead for label in field.labels for lead in self._list_leads.get(label, ()))
        return any(not other_than.lower().startswith(lead) for lead in leads)

    def _find(self, field: Field, keys: Iterable[Hashable], test: Test) -> Passage | None:
        if own := next(filter(test, self._documents.descriptions[field].passages), None):
            return own
        for key in keys:
            # Many parameters may share a label, so each label's sentences are tested once.
            if (key, test) not in self._first:
                self._first[key, test] = next(filter(test, self._instructions.get(key, ())), None)
            if found := self._first[key, test]:
                return found
        return None

    @cached_property
    def _instructions(self) -> Mapping[Hashable, Sequence[Passage]]:
        """By label; and by label and subject, which is None for a general remark."""
        found: dict[Hashable, list[Passage]] = defaultdict(list)
        for passage in self._documents.instructions:
            subjects: Sequence[str | None] = self._documents.subjects(passage) or (None,)
            for label in {each.text for each in self._labels.named_in(passage.text)}:
                for key in (label, *((label, api) for api in subjects)):
                    found[key].append(passage)
        return found

    @cached_property
    def _of_any_api(self) -> Mapping[str, Sequence[Field]]:
        found = {}
        for label, by_api in self._fields.items():
            shapes = defaultdict(list)
            for field in (field for fields in by_api.values() for field in fields):
                shapes[field.required, field.nested, field.conditional, field.types].append(field)
            found[label] = [field for fields in shapes.values() for field in fields[:_MAX_OF_A_SHAPE]]
        return found

    @cached_property
    def _apis_beside(self) -> Mapping[str, set[str]]:
        named = self._documents.named
        return {
            label: {
                api
                for passage in self._instructions.get(label, ())
                for api in named(IDENTIFIER.findall(passage.context))
            }
            for label in self._fields
        }

    @cached_property
    def _list_leads(self) -> Mapping[str, set[str]]:
        listed = (block for block in self._documents.blocks if block.group is not None)
        found = defaultdict(set)
        for lead in {text.lower() for block in listed for text in (block.lead, *block.cells)}:
            for label in self._labels.anywhere_in(lead):
                found[label.text].add(lead)
        return found

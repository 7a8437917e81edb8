"""Where the documents name a parameter, by its name or in words. The time does not depend on how many there are."""

import re
import string
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from fluency.lint.language import IDENTIFIER
from fluency.lint.passages import Passage
from fluency.lint.schemas import Field

if TYPE_CHECKING:
    from fluency.lint.documents import Documents

Test = Callable[[Passage], object]

# A sentence that names no API is about every parameter of that name. A few of each shape stand for the rest.
_MAX_OF_A_SHAPE = 8
# Unlike `str.lower`, this keeps every character in its place.
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_JOINED = re.compile(r"(?<=[\w.])\w", re.ASCII)
_INSIDE_A_WORD = re.compile(r"(?<=\w)\w", re.ASCII)
_AND = re.compile(r"\)? ?(?:、|和|与|以?及|\+|,? and (?:the |an? )?|\() ?")


class Mention(NamedTuple):
    start: int
    end: int
    fields: Sequence[Field]
    """These are the parameters that it can mean."""
    list_start: int
    list_end: int
    """What is said before or after "city, street and phone" is said of each."""


class Mentions:
    def __init__(self, documents: "Documents") -> None:
        self._documents = documents
        self._fields: dict[str, dict[str, list[Field]]] = defaultdict(lambda: defaultdict(list))
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for field in documents.all_parameters:
            for label in field.labels:
                self._fields[label][field.api].append(field)
                self._lengths[label[:2]].add(len(label))
        self._labels_in = cache(lambda text: list(self._scan(text)))
        self._found: dict[Passage, list[Mention]] = {}
        self._first: dict[tuple[Hashable, Test], Passage | None] = {}

    def of(self, passage: Passage) -> Sequence[Mention]:
        """Returns the parameters that a sentence names: only those of its subjects, if it has any."""
        if passage not in self._found:
            subjects, found = self._documents.subjects(passage), []
            for start, end, label in self._labels_in(passage.text):
                own = [field for api in subjects for field in self._fields[label].get(api, ())]
                if fields := own if subjects else self._of_any_api[label]:
                    found.append(Mention(start, end, fields, start, end))
            self._found[passage] = _in_lists(passage.text, found)
        return self._found[passage]

    def about(self, field: Field, test: Test) -> Passage | None:
        """Finds a sentence that passes the test, in its description or naming it for its API or for all."""
        return self._find(field, [(label, api) for label in sorted(field.labels) for api in (field.api, None)], test)

    def naming(self, field: Field, test: Test) -> Passage | None:
        """Does the same whichever API the sentence is about, since it may be about the value's source."""
        return self._find(field, sorted(field.labels), test)

    def has_a_source_of_values(self, field: Field, restricting: Passage) -> bool:
        """Says whether it is named beside another API, or above a list or a column that may hold its values."""
        documents = self._documents
        own = documents.named(IDENTIFIER.findall(documents.descriptions[field].context))
        sources = {*own, *(each for label in field.labels for each in self._sources.get(label, ()))}
        return bool(sources - {field.api, restricting.block.lead})

    def _scan(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yields the labels that are not part of a longer one, of a longer word, or of a path such as `items[].id`."""
        text, reached = text.translate(_LOWER_CASE), 0
        for start in range(len(text)):
            lengths = self._lengths.get(text[start : start + 2])
            if not lengths or start < reached or _JOINED.match(text, start):
                continue
            for end in sorted((start + length for length in lengths), reverse=True):
                if end <= len(text) and text[start:end] in self._fields and not _INSIDE_A_WORD.match(text, end):
                    reached = end
                    yield start, end, text[start:end]
                    break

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
        """Indexes the sentences by label, and by label and subject. A general remark's subject is None."""
        found: dict[Hashable, list[Passage]] = defaultdict(list)
        for passage in self._documents.instructions:
            subjects: Sequence[str | None] = self._documents.subjects(passage) or (None,)
            for label in {label for _, _, label in self._labels_in(passage.text)}:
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
    def _sources(self) -> Mapping[str, set[str]]:
        documents, found = self._documents, defaultdict(set)
        for label in self._fields:
            for passage in self._instructions.get(label, ()):
                found[label].update(documents.named(IDENTIFIER.findall(passage.context)))
        for title in {
            text for block in documents.blocks if block.group is not None for text in (block.lead, *block.cells)
        }:
            for _, _, label in self._labels_in(title):
                found[label].add(title)
        return found


def _in_lists(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    lists: list[list[Mention]] = []
    for mention in reversed(mentions):
        between = text[mention.end : lists[-1][0].start] if lists else ""
        # "Requires a and b is optional" is two clauses. A comma joins only a list that goes on, or ends the sentence.
        goes_on = lists and (len(lists[-1]) > 1 or text[lists[-1][0].end :].lstrip(" .")[:4] in ("", "and "))
        own_clause = lists and text[lists[-1][-1].end :].startswith(" is ")
        if (_AND.fullmatch(between) and not own_clause) or (goes_on and between == ", "):
            lists[-1].insert(0, mention)
        else:
            lists.append([mention])
    return [
        each._replace(list_start=members[0].start, list_end=members[-1].end)
        for members in reversed(lists)
        for each in members
    ]

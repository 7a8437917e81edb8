"""One skill's SKILL.md and mcp.json, indexed for the rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from fluency.lint.flaws import Place
from fluency.lint.language import IDENTIFIER, pattern
from fluency.lint.markdown import Markdown
from fluency.lint.passages import Block, Kind, Passage
from fluency.lint.schemas import Field, fields_of
from fluency.project import Api, Project, Skill


class Mention(NamedTuple):
    """A place in a sentence that names a parameter, and the parameters that it can mean."""

    start: int
    end: int
    fields: list[Field]


@dataclass(frozen=True)
class Surroundings:
    """What the documents of every skill are read against."""

    project: Project
    aliases: Mapping[str, str]
    shared: Sequence[Passage]
    """The prompt that every skill shares. The specification does not count it, so it can only soften a finding."""


@dataclass(frozen=True)
class Documents:
    skill: Skill
    markdown: Markdown | None
    around: Surroundings

    @cached_property
    def apis(self) -> Mapping[str, Api]:
        return {api.name: api for api in self.skill.apis}

    @cached_property
    def parameters(self) -> Mapping[str, Sequence[Field]]:
        return {n: list(fields_of(n, api.input_schema, (*api.location, "inputSchema"))) for n, api in self.apis.items()}

    @cached_property
    def outputs(self) -> Mapping[str, Sequence[Field]]:
        return {
            n: list(fields_of(n, api.output_schema, (*api.location, "outputSchema"))) for n, api in self.apis.items()
        }

    @cached_property
    def descriptions(self) -> Mapping[str | Field, Block]:
        """Each description in mcp.json, by its API's name or its field."""
        blocks: dict[str | Field, Block] = {}
        for name, api in self.apis.items():
            owners: list[tuple[Api | Field, Kind]] = [(api, "api")]
            owners += [(field, "parameter") for field in self.parameters[name]]
            owners += [(field, "output") for field in self.outputs[name]]
            for owner, kind in owners:
                text = api.description if isinstance(owner, Api) else owner.schema.get("description")
                blocks[owner if isinstance(owner, Field) else name] = Block(
                    path=self.skill.mcp.path,
                    line=self.skill.mcp.line((*owner.location, "description")),
                    source=text if isinstance(text, str) else "",
                    kind=kind,
                    api=name,
                    parameter=owner.name if isinstance(owner, Field) else None,
                )
        return blocks

    @cached_property
    def blocks(self) -> Sequence[Block]:
        """Of SKILL.md."""
        return self.markdown.blocks if self.markdown else ()

    @cached_property
    def following(self) -> Mapping[Block, Block]:
        return dict(pairwise(self.blocks))

    @cached_property
    def preceding(self) -> Mapping[Block, Block]:
        return {after: before for before, after in self.following.items()}

    @cached_property
    def prose(self) -> Sequence[Passage]:
        """The sentences of SKILL.md."""
        return [passage for block in self.blocks for passage in block.passages]

    @cached_property
    def instructions(self) -> Sequence[Passage]:
        """What tells the AI how to act: SKILL.md, and the APIs' own descriptions."""
        return [*self.prose, *(passage for name in self.apis for passage in self.descriptions[name].passages)]

    @cached_property
    def passages(self) -> Sequence[Passage]:
        return [*self.prose, *(passage for block in self.descriptions.values() for passage in block.passages)]

    @cached_property
    def list_leads(self) -> frozenset[str]:
        """In lower case: the lines that introduce lists, and the titles of tables' columns."""
        listed = (block for block in self.blocks if block.group is not None)
        return frozenset(text.lower() for block in listed for text in (block.lead, *block.cells))

    def named(self, names: Iterable[str]) -> list[str]:
        """This skill's APIs among the names, with aliases resolved."""
        resolved = (name if name in self.apis else self.around.aliases.get(name, name) for name in names)
        return list(dict.fromkeys(name for name in resolved if name in self.apis))

    def subjects(self, passage: Passage) -> Sequence[str]:
        """The APIs that a sentence is about. Empty for a general remark."""
        block = passage.block
        if block.api:
            return [block.api]
        return self.named(passage.names) or self._block_subjects[block]

    def opening(self, api: str) -> str:
        """The first sentence of an API's description, which says what it does."""
        return next((passage.text for passage in self.descriptions[api].passages), "")

    def about(self, api: str) -> Sequence[Passage]:
        return self._about.get(api, ())

    def mentions(self, passage: Passage) -> Iterator[Mention]:
        """Parameters named in a sentence, by name or in words; only those of its subjects, if it has any."""
        subjects = self.subjects(passage)
        for found in self._label_pattern.finditer(passage.text):
            by_api = self._by_label[found[0].lower()]
            if fields := [field for api in subjects or by_api for field in by_api.get(api, ())]:
                yield Mention(found.start(), found.end(), fields)

    def naming(self, field: Field) -> list[Passage]:
        """Every instruction that names a parameter, whichever API it is about: its source may be named instead."""
        named = (passage for label in field.labels for passage in self._by_mention.get(label, ()))
        return [*self.descriptions[field].passages, *named]

    def place_of(self, field: Field, key: str = "description") -> Place:
        """Where mcp.json has one of a field's keywords or, without that, the field."""
        line = self.skill.mcp.line((*field.location, key))
        text = self._mcp_lines[line - 1].strip().removesuffix(",")
        # A minified file has everything on one line.
        return Place(self.skill.mcp.path, line, text if key in field.schema and len(text) < 200 else field.name)

    @cached_property
    def _mcp_lines(self) -> Sequence[str]:
        return self.skill.mcp.text.split("\n")

    @cached_property
    def _block_subjects(self) -> Mapping[Block, Sequence[str]]:
        subjects = {}
        for block in self.blocks:
            # A diagram names every API, and each of its lines has its own.
            own = self.named(IDENTIFIER.findall(block.text)) if block.kind != "code" else []
            places = (self.named(IDENTIFIER.findall(text)) for text in (block.lead, *reversed(block.headings)))
            subjects[block] = own if 0 < len(own) <= 3 else next(filter(None, places), [])
        return subjects

    @cached_property
    def _about(self) -> Mapping[str, Sequence[Passage]]:
        about = defaultdict(list)
        for passage in self.passages:
            for api in self.subjects(passage):
                about[api].append(passage)
        return about

    @cached_property
    def _by_mention(self) -> Mapping[str, Sequence[Passage]]:
        by_mention = defaultdict(list)
        for passage in self.instructions:
            for label in {found.lower() for found in self._label_pattern.findall(passage.text)}:
                by_mention[label].append(passage)
        return by_mention

    @cached_property
    def _by_label(self) -> Mapping[str, Mapping[str, list[Field]]]:
        by_label: dict[str, dict[str, list[Field]]] = defaultdict(lambda: defaultdict(list))
        for api, fields in self.parameters.items():
            for field in fields:
                for label in field.labels:
                    by_label[label][api].append(field)
        return by_label

    @cached_property
    def _label_pattern(self) -> re.Pattern[str]:
        longest_first = map(re.escape, sorted(self._by_label, key=len, reverse=True))
        # A Latin label must not be part of a longer word or of a path such as `items[].id`.
        return pattern(rf"(?:(?<![\w.])|(?!\w))(?:{'|'.join(longest_first) or '(?!)'})(?:(?<!\w)|(?!\w))")

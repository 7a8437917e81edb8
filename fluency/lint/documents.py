"""One skill's SKILL.md and mcp.json, indexed for the rules."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fluency.lint.flaws import Excerpt, shown_path
from fluency.lint.language import IDENTIFIER, name_words
from fluency.lint.markdown import Markdown
from fluency.lint.mentions import Mentions
from fluency.lint.passages import Block, Kind, Passage
from fluency.lint.schemas import Field, fields_of
from fluency.project import Api, Project, Skill
from fluency.values.places import Place

# A paragraph that names more APIs than this is an overview, and about none of them.
_MAX_SUBJECTS = 3
# A longer line of mcp.json is of a minified file, and no use as a quotation.
_MAX_LINE = 200


@dataclass(frozen=True)
class Surroundings:
    """The documents of every skill are read against these."""

    project: Project
    aliases: Mapping[str, str]
    shared: Sequence[Passage]
    """Every skill shares this prompt. The specification does not count it, so it can only soften a finding."""

    @cached_property
    def api_names(self) -> frozenset[str]:
        return frozenset(api.name for api in self.project.apis)

    @cached_property
    def callable_names(self) -> frozenset[str]:
        return self.api_names | {alias for alias, target in self.aliases.items() if target in self.api_names}

    @cached_property
    def name_endings(self) -> frozenset[str]:
        """Holds what follows each word of those names: `orderlist` and `list` of `getOrderList`."""
        spelt = map(name_words, self.callable_names)
        return frozenset("".join(words[start:]) for words in spelt for start in range(len(words)))

    @cached_property
    def output_names(self) -> frozenset[str]:
        return frozenset(field.name for api in self.project.apis for field in fields_of("", api.output_schema, ()))

    @cached_property
    def schema_words(self) -> frozenset[str]:
        """Holds the name of every field, and every value that one may have."""
        schemas = (schema for api in self.project.apis for schema in (api.input_schema, api.output_schema))
        fields = (field for schema in schemas for field in fields_of("", schema, ()))
        return frozenset(str(word) for field in fields for word in (field.name, *field.values))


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
    def all_parameters(self) -> Sequence[Field]:
        return [field for fields in self.parameters.values() for field in fields]

    @cached_property
    def outputs(self) -> Mapping[str, Sequence[Field]]:
        return {
            n: list(fields_of(n, api.output_schema, (*api.location, "outputSchema"))) for n, api in self.apis.items()
        }

    @cached_property
    def descriptions(self) -> Mapping[str | Field, Block]:
        """Holds each description in mcp.json, by its API's name or its field."""
        blocks: dict[str | Field, Block] = {}
        for name, api in self.apis.items():
            owners: list[tuple[Api | Field, Kind]] = [(api, "api")]
            owners += [(field, "parameter") for field in self.parameters[name]]
            owners += [(field, "output") for field in self.outputs[name]]
            for owner, kind in owners:
                text = api.description if isinstance(owner, Api) else owner.schema.get("description")
                blocks[owner if isinstance(owner, Field) else name] = Block(
                    file=self._mcp_file,
                    line=self.skill.mcp.line((*owner.location, "description")),
                    source=text if isinstance(text, str) else "",
                    kind=kind,
                    api=name,
                    parameter=owner.name if isinstance(owner, Field) else None,
                )
        return blocks

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return self.markdown.blocks if self.markdown else ()

    @cached_property
    def following(self) -> Mapping[Block, Block]:
        return dict(pairwise(self.blocks))

    @cached_property
    def preceding(self) -> Mapping[Block, Block]:
        return {after: before for before, after in self.following.items()}

    @cached_property
    def prose(self) -> Sequence[Passage]:
        """Holds the sentences of SKILL.md."""
        return [passage for block in self.blocks for passage in block.passages]

    @cached_property
    def instructions(self) -> Sequence[Passage]:
        """SKILL.md and the APIs' own descriptions tell the AI how to act."""
        return [*self.prose, *(passage for name in self.apis for passage in self.descriptions[name].passages)]

    @cached_property
    def passages(self) -> Sequence[Passage]:
        return [*self.prose, *(passage for block in self.descriptions.values() for passage in block.passages)]

    def named(self, names: Iterable[str]) -> list[str]:
        """Returns this skill's APIs among the names, with aliases resolved."""
        resolved = (name if name in self.apis else self.around.aliases.get(name, name) for name in names)
        return list(dict.fromkeys(name for name in resolved if name in self.apis))

    def subjects(self, passage: Passage) -> Sequence[str]:
        """Returns the APIs that a sentence is about, which are none for a general remark."""
        block = passage.block
        if block.api:
            return [block.api]
        return self.named(passage.names) or self._block_subjects[block]

    def named_above(self, block: Block) -> list[str]:
        """Returns the APIs in the nearest line or heading above a block that names any."""
        places = (self.named(IDENTIFIER.findall(text)) for text in (block.lead, *reversed(block.headings)))
        return next(filter(None, places), [])

    def opening(self, api: str) -> str:
        """The first sentence of an API's description says what it does."""
        return next((passage.text for passage in self.descriptions[api].passages), "")

    def about(self, api: str) -> Sequence[Passage]:
        return self._about.get(api, ())

    def excerpt(self, field: Field, key: str = "description") -> Excerpt:
        """Quotes the line on which mcp.json has one of a field's keywords or, without that, the field."""
        line = self.skill.mcp.line((*field.location, key))
        text = self._mcp_lines[line - 1].strip().removesuffix(",")
        return Excerpt(
            Place(self._mcp_file, line), text if key in field.schema and len(text) < _MAX_LINE else field.name
        )

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self)

    @cached_property
    def _mcp_file(self) -> str:
        return shown_path(self.around.project, self.skill.mcp.path)

    @cached_property
    def _mcp_lines(self) -> Sequence[str]:
        return self.skill.mcp.text.split("\n")

    @cached_property
    def _block_subjects(self) -> Mapping[Block, Sequence[str]]:
        subjects = {}
        for block in self.blocks:
            # A diagram names every API, and each of its lines has its own.
            own = self.named(IDENTIFIER.findall(block.text)) if block.kind != "code" else []
            subjects[block] = own if 0 < len(own) <= _MAX_SUBJECTS else self.named_above(block)
        return subjects

    @cached_property
    def _about(self) -> Mapping[str, Sequence[Passage]]:
        about = defaultdict(list)
        for passage in self.passages:
            for api in self.subjects(passage):
                about[api].append(passage)
        return about

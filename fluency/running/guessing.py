"""Arguments for an API that no plan gives any for."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Literal, NamedTuple

from fluency.capture.plan import FILL_ME
from fluency.project import Schema
from fluency.running.references import Field, Results, fields, is_identifier, plain, properties
from fluency.userfiles.cases_file import Entity

Optionals = Literal["exemplified", "none", "all"]
"""It says which optional parameters get a value."""

# Each says which optional parameters to fill, and which of a parameter's candidates to take.
_VARIANTS: tuple[tuple[Optionals, int], ...] = (("exemplified", 0), ("none", 0), ("all", 0), ("none", 1), ("none", 2))
_QUOTED_EXAMPLE = re.compile(r"""(?:如|e\.g\.,?|such as)[:：\s]*[「『“"']([^」』”"']{1,30})""")
_FIRST_CLAUSE = re.compile(r"[^。，；;,.\n]*")
# A user knows these by heart, so no schema or result gives them. A date is tomorrow's, which can still be booked.
_PERSONAL = {
    r"phone|mobile|手机号|电话": "13800138000",
    r"e-?mail|邮箱": "test@example.com",
    r"姓名|收货人|收件人|联系人|(full|contact|receiver).?name": "张三",
    r"city|城市": "北京",
    r"address|地址": "北京市东城区示例路 1 号",
    r"date-time": "%Y-%m-%dT14:00:00+08:00",
    r"date\b|日期": "%Y-%m-%d",
    r"time\b|HH:mm": "14:00",
}
_COORDINATES = {"latitude": 39.91, "lat": 39.91, "longitude": 116.4, "lng": 116.4}


class Guess(NamedTuple):
    value: Any
    shaky: bool = False
    """Neither the project nor the user vouches for it, so an API that throws on it is not to blame."""


class Arguments(NamedTuple):
    values: dict[str, Any]
    shaky: frozenset[str]
    unfilled: frozenset[str]


@dataclass(frozen=True)
class Guesser:
    api: str
    schema: Schema
    entities: Sequence[Entity]
    now: datetime
    strangers: Collection[str] = ()
    """These APIs belong to other skills, where the same name may mean another thing."""

    def variants(self, results: Results) -> list[Arguments]:
        """Gives the distinct sets of arguments that are worth trying, the likeliest first."""
        known = list(fields({api: result for api, result in results.items() if api != self.api}))
        found: list[Arguments] = []
        for optionals, rank in _VARIANTS:
            if (arguments := self._object(self.schema, known, optionals, rank)) not in found:
                found.append(arguments)
        return found

    def _object(self, schema: Schema, known: list[Field], optionals: Optionals, rank: int) -> Arguments:
        declared = {name: inner if isinstance(inner, dict) else {} for name, inner in properties(schema).items()}
        required = [name for name in _listed(schema.get("required")) if isinstance(name, str)]
        examples = [each for each in _listed(schema.get("examples")) if isinstance(each, dict)]
        guesses: dict[str, Guess | None] = {}
        for name in dict.fromkeys((*declared, *required)):
            inner = declared.get(name, {})
            if shown := [example[name] for example in examples if name in example]:
                inner = {**inner, "examples": shown}
            exemplified = optionals == "exemplified" and any(self._examples(name, inner))
            if name in required or exemplified or optionals == "all":
                candidates = list(islice(self._candidates(name, inner, known, optionals), rank + 1))
                if candidates or name in required:
                    guesses[name] = candidates[-1] if candidates else None
        return Arguments(
            {name: guess.value if guess else FILL_ME for name, guess in guesses.items()},
            frozenset(name for name, guess in guesses.items() if guess and guess.shaky),
            frozenset(name for name, guess in guesses.items() if guess is None),
        )

    def _candidates(self, name: str, schema: Schema, known: list[Field], optionals: Optionals) -> Iterator[Guess]:
        choices = (each for each in _listed(schema.get("anyOf") or schema.get("oneOf")) if isinstance(each, dict))
        schema = {**next(choices, {}), **schema}
        kind, description = schema.get("type"), str(schema.get("description", ""))
        is_plain = kind not in ("object", "array") and "enum" not in schema
        earlier = _earlier(name, description, known) if is_plain else []
        # An identifier in an example seldom exists, while one in a result does.
        for each in earlier:
            if is_identifier(name) or each.api in description:
                yield Guess(each.reference, shaky=each.api in self.strangers and each.api not in description)
        yield from self._examples(name, schema)
        yield from map(Guess, _listed(schema.get("enum")))
        if kind == "object" or properties(schema):
            if not (inner := self._object(schema, known, optionals, 0)).unfilled:
                yield Guess(inner.values, bool(inner.shaky))
        elif kind == "array" and isinstance(items := schema.get("items"), dict):
            one = self._candidates(name.removesuffix("s"), {"description": description, **items}, known, optionals)
            yield from (Guess([guess.value], guess.shaky) for guess in one)
        elif not is_identifier(name):
            yield from (Guess(value, shaky=True) for value in self._stock(name, schema))
            yield from (Guess(each.reference, shaky=True) for each in earlier)
        elif name.lower() == "id":
            yield from (Guess(each.reference, shaky=True) for each in known if is_identifier(each.name))
        else:
            yield from (Guess(each.reference, shaky=True) for each in known if each.name == "id")

    def _examples(self, name: str, schema: Schema) -> Iterator[Guess]:
        """Yields the values that the user's entities and the schema itself offer."""
        for entity in sorted(self.entities, key=lambda entity: self.api not in entity.apis):
            content = entity.content if isinstance(entity.content, dict) else {"name": entity.content}
            for key, value in content.items():
                is_name = key in ("name", "title")
                if plain(name) == plain(entity.type + key) or (plain(name) == plain(key) and not is_name):
                    yield Guess(value)
                elif is_name and schema.get("type") == "string" and "enum" not in schema and not is_identifier(name):
                    is_searched = self.api in entity.apis and not any(self._stock(name, {**schema, "description": ""}))
                    if is_searched or plain(name) == plain(entity.type):
                        yield Guess(value)
        yield from map(Guess, _listed(schema.get("examples")))
        yield from (Guess(schema[key]) for key in ("const", "example", "default") if key in schema)

    def _stock(self, name: str, schema: Schema) -> Iterator[Any]:
        kind, description = schema.get("type"), str(schema.get("description", ""))
        if kind == "boolean":
            yield from (True, False)
        elif kind in ("integer", "number"):
            yield _COORDINATES.get(name.lower()) or schema.get("minimum") or 1
        else:
            about = f"{name} {schema.get('format', '')} {_FIRST_CLAUSE.findall(description)[0]}"
            for pattern, value in _PERSONAL.items():
                if re.search(pattern, about, re.IGNORECASE):
                    yield (self.now + timedelta(days=1)).strftime(value) if "%" in value else value
            yield from _QUOTED_EXAMPLE.findall(description)


def _earlier(name: str, description: str, known: list[Field]) -> list[Field]:
    """Gives the fields that may be the parameter's source. Those of an API that its description names come first."""
    thing = plain(name).removesuffix("id")

    def fits(field: Field) -> bool:
        if plain(field.name) == plain(name) and (thing or field.api in description):
            return True
        # A result calls the id of each of its books `id`, and the parameter calls it `bookId`.
        is_about = field.api in description or (thing and thing in plain(f"{field.api}{field.path}"))
        return field.name == "id" and is_identifier(name) and bool(is_about)

    return sorted(filter(fits, known), key=lambda field: field.api not in description)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []

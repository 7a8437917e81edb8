"""Rewrites docs/schemas/report.schema.json from the report's own types: python -m tests.report.schema"""

import json
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from fluency.values.report import SCHEMA_VERSION, Report

PUBLISHED = Path(__file__).parents[2] / "docs" / "schemas" / "report.schema.json"


class _Open(GenerateJsonSchema):
    def literal_schema(self, schema):
        return {"type": "string", "examples": list(schema["expected"])}

    def field_title_should_be_set(self, schema):
        return False


def report_schema():
    # The settings reach a plain dataclass only through a type that wraps it.
    adapter = TypeAdapter(list[Report], config=ConfigDict(use_attribute_docstrings=True))
    definitions = adapter.json_schema(schema_generator=_Open)["$defs"]
    report = definitions.pop("Report")
    report["properties"]["schema_version"] = {"const": SCHEMA_VERSION}
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "fluency report.json",
        "description": "Readers must accept unknown fields and codes. `examples` lists the codes known today.",
        "type": "object",
        "required": ["schema_version", *report["required"]],
        "properties": report["properties"],
        "$defs": definitions,
    }


if __name__ == "__main__":
    PUBLISHED.write_text(
        json.dumps(report_schema(), indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n"
    )

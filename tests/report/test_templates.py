"""Every name that a template uses must exist, even in a branch that no other test renders."""

from importlib import import_module
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import fluency
from fluency.messages import Text, common, placeholders
from fluency.report import texts, times, wording

TEMPLATES = [path for path in Path(fluency.__file__).parent.glob("*/templates/*") if path.suffix in (".html", ".svg")]


def mistakes(source, modules):
    tree = Environment().parse(source)
    calls = {id(call.node): call for call in tree.find_all(nodes.Call)}
    for use in tree.find_all(nodes.Getattr):
        if not (isinstance(use.node, nodes.Name) and use.node.name in modules):
            continue
        found, call = getattr(modules[use.node.name], use.attr, None), calls.get(id(use))
        if found is None:
            yield f"{use.attr} does not exist"
        elif isinstance(found, Text) and not (
            call and {each.key for each in call.kwargs} == placeholders(found.english)
        ):
            yield f"{use.attr} is not called with its values"


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_a_template_calls_only_texts_that_exist_and_gives_each_its_values(template):
    source = template.read_text(encoding="utf-8")
    modules = {"common": common, "w": wording, "times": times, "texts": texts}
    if "own." in source:
        modules["own"] = import_module(f"fluency.{template.parent.parent.name}.texts")
    assert list(mistakes(source, modules)) == []


@pytest.mark.parametrize("use", ["common.COMPOSTE()", "common.COMPOSITE", "common.MISSING_PATH(file=1)"])
def test_a_mistake_is_found_in_a_branch_that_never_runs(use):
    assert list(mistakes("{% if false %}{{ " + use + " }}{% endif %}", {"common": common}))

"""Choosing among pictures: --latest, --include, --exclude and --project."""

import pytest

from fluency.project import load_project
from tests.sources.tool_output import NEW, OLD, minium


def test_every_run_is_judged_with_a_hint_and_latest_keeps_the_newest(put, find):
    put(minium(OLD), minium(OLD, "test_gone"), minium(NEW), "loose.png")
    assert len(find().items) == 7
    assert "--latest" in find().warnings
    latest = find(latest=True)
    assert latest.each("case", "trial") == [("test_gone", 1)] * 2 + [("test_order", 1)] * 2 + [("loose", 1)]
    assert [file and NEW in file for file in latest.each("screenshot")] == [None, None, True, True, False]
    assert latest.left_out == {"older-run": 4}
    assert "not evaluated: test_gone." in latest.warnings


@pytest.mark.parametrize(
    ("selection", "steps", "left_out"),
    [
        ({"exclude": ["SETUP"]}, ["handoff", "handoff"], {"excluded": 2}),
        ({"include": ["test_pay[1]"]}, ["setup", "handoff"], {"not-included": 2}),
        ({"include": ["pages/sku"]}, ["handoff", "handoff"], {"not-included": 2}),
        ({"include": ["/pages/sku/sku?id=7"]}, ["handoff", "handoff"], {"not-included": 2}),
        ({"include": ["*order"], "exclude": ["/pages/home/*"]}, ["handoff"], {"not-included": 2, "excluded": 1}),
    ],
)
def test_include_and_exclude_select_by_name_or_route_and_change_no_id(put, find, selection, steps, left_out):
    put(minium(NEW), minium(NEW, "test_pay[1]"))
    found = find(**selection)
    assert (found.each("step"), found.left_out) == (steps, left_out)
    assert set(found.each("id", "turn")) < set(find().each("id", "turn"))


def test_a_pattern_that_matches_nothing_is_pointed_out(put, find):
    put(minium(NEW))
    assert '--exclude "hand" matches nothing' in find(exclude=["hand"]).warnings


def test_project_keeps_its_handoff_pages_and_what_has_no_route(put, find, tmp_path):
    put(minium(NEW), "tests/loose.png", {"skill/mcp.json": {"apis": [{"name": "a", "pagePath": "pages/sku/sku"}]}})
    found = find("tests", project=load_project(tmp_path / "skill"))
    assert (found.each("page"), found.left_out) == (["/pages/sku/sku", None], {"not-handoff": 1})
    assert "no recorded route, which --project kept: 1" in found.warnings

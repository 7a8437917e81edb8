"""What a driver recorded, through the library to the report's items."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fluency
from fluency.values.evidence import Evidence
from fluency.values.places import Place

KEYS = ["fault", "error", "dialogs", "mask", "page_errors", "failed_requests", "missing", "location", "text"]
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["region", "text", "file"]), inner),
    max_leaves=8,
)


@pytest.fixture
def check(tmp_path, screens):
    def run(picture="ok/menu", excluded=None, turn=None, **evidence):
        shutil.copy(screens / f"{picture}.png", tmp_path / "page.png")
        shot = {"file": "page.png", "evidence": evidence, "excluded": excluded}
        case = {"id": "menu", "turns": [{"shots": [shot], **(turn or {})}]}
        (tmp_path / "run.json").write_text(json.dumps({"cases": [case]}))
        return fluency.check(tmp_path, quick=True)

    return run


def shown(*lines):
    return [{"text": line, "region": [40, 300 + 60 * row, 300, 40]} for row, line in enumerate(lines)]


def test_an_item_shows_what_was_weighed_and_what_the_driver_overruled(check):
    [item] = check(mask={"element": "view.cover"}).items
    weighed = [(each.witness, each.cause, each.decided) for each in item.weighed]
    assert weighed == [("driver", "transparent-mask", True), ("model", "ok", False)]
    assert (item.overruled.verdict, item.overruled.by, item.evidence["pixels"]["verdict"]) == ("ok", "driver", "ok")


def test_a_script_error_explains_an_empty_page_with_its_file_and_line_and_fails_no_other(check):
    error = {"page_errors": ["TypeError"], "location": {"file": "pages/menu.js", "line": 12}}
    [item] = check("blank/white", **error).items
    assert (item.cause, item.location) == ("script-error", Place("pages/menu.js", 12))
    [item] = check(**error).items
    assert (item.status, item.location) == ("passed", None)
    assert item.fault_probability < 0.5


@pytest.mark.parametrize("fault", ["api-threw", "api-hung", "no-card"])
def test_an_api_that_gives_no_card_is_a_wrong_page_and_no_part_of_the_score(check, fault):
    report = check(fault=fault, location={"file": "skills/menu/index.js", "line": 3})
    assert [(item.cause, item.location.line) for item in report.wrong_pages] == [(fault, 3)]
    assert [item for item in report.items if item.indicator == "fluency"] == []


@pytest.mark.parametrize("fault", ["unanswered-request", "unsupported", "unfilled", "api-refused", "agent-fault"])
def test_a_gap_of_our_own_blames_no_page_and_names_what_was_missing(check, fault):
    report = check("blank/white", "system", fault=fault, missing=["wx.createMap"], text=shown("¥NaN"))
    [item] = report.items
    assert (item.status, item.screenshot, report.wrong_pages) == ("excluded", "page.png", ())
    assert "wx.createMap" in item.reason and item.advice


def test_the_drivers_text_stands_in_for_reading(check):
    report = check(text=shown("生椰拿铁", "¥NaN"))
    assert [item.cause for item in report.wrong_pages] == ["broken-data"]
    assert [line.text for line in report.items[0].text] == ["生椰拿铁", "¥NaN"]
    assert check(text=shown("热可可"), turn={"expect": {"text": ["热可可"]}}).gate.status == "passed"


@pytest.mark.parametrize("words", ["Nancy", "NaNo SIM", "NAN 奶粉", "annulled", "/dev/null", "nullable", "x = null;"])
def test_a_word_that_only_holds_a_missing_values_letters_is_no_broken_data(check, words):
    assert "broken-data" not in [page.cause for page in check(text=shown(words)).wrong_pages]


@pytest.mark.parametrize("expect", [{"text": ["生椰拿铁"]}, {"page": "/pages/menu/index"}])
def test_an_expect_that_could_not_be_checked_never_passes(check, expect):
    report = check(turn={"expect": expect})
    assert (report.gate.status, report.wrong_pages) == ("incomplete", ())
    assert report.metrics["interaction"].score == 100


@given(st.dictionaries(st.sampled_from(KEYS), JSON))
def test_any_json_is_read_as_evidence(written):
    assert all(min(line.region) >= 0 for line in Evidence.parse(written).text)

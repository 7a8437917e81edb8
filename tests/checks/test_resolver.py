"""The resolver, given findings and no picture."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.checks.driver import CRASH, SCRIPT_ERROR, TRANSPARENT_MASK
from fluency.checks.exclusion import PLATFORM
from fluency.checks.expected_text import MISSING_TEXT, UNCHECKED
from fluency.checks.flatness import WHITE
from fluency.checks.kinds import DIALOG, OK, undecided
from fluency.checks.person import MARKED_OK, MARKED_RIGHT, MARKS
from fluency.checks.unreached import DEAD_CARD
from fluency.resolver import resolve, resolve_page
from fluency.values.causes import Cause
from fluency.vision.damage import TRUNCATED

SAID = {"witness": "person", "who": "first", "what": "this picture", "verdict": "", "note": ""}
GOOD, UNSURE = OK(witness="model"), undecided(DIALOG, 0.4)
DOUBTFUL_DIALOG = DIALOG(witness="model", confidence=0.7, doubtful=True)
FLAT, UNREADABLE = WHITE(witness="pixels"), TRUNCATED()
PASSED, FAILED = MARKED_OK(**SAID), MARKS["blocked"](**SAID)
CRASHED, MASKED, THREW, DEAD = (
    cause(witness="driver", detail="") for cause in (CRASH, TRANSPARENT_MASK, SCRIPT_ERROR, DEAD_CARD)
)
EXCLUDED = PLATFORM(witness="run", detail="")
MISSING, NOT_CHECKED = MISSING_TEXT(witness="expect", words="拿铁"), UNCHECKED(witness="expect")
OTHERS = [FLAT, UNREADABLE, PASSED, FAILED, CRASHED, MASKED, THREW, DEAD, EXCLUDED, MISSING, NOT_CHECKED]


@pytest.mark.parametrize(
    ("findings", "cause"),
    [
        ([GOOD, FLAT], "white"),
        ([DOUBTFUL_DIALOG, PASSED], None),
        ([UNSURE], "undecided"),
        ([UNSURE, PASSED], None),
        ([UNSURE, FLAT], "white"),
        ([UNSURE, MASKED], "transparent-mask"),
        ([UNREADABLE, PASSED], "truncated"),
        ([UNREADABLE, FAILED], "marked-fault"),
        ([UNREADABLE, CRASHED], "crash"),
        ([DOUBTFUL_DIALOG, PASSED, MASKED], "transparent-mask"),
        ([GOOD, CRASHED, EXCLUDED], "platform"),
        ([GOOD, THREW], None),
        ([GOOD, FLAT, THREW], "script-error"),
    ],
)
def test_the_stronger_witness_decides(findings, cause):
    assert resolve(findings).cause == cause


@pytest.mark.parametrize("confirming", [FAILED, MASKED])
def test_a_witness_that_only_agrees_keeps_the_cause_and_ends_the_doubt(confirming):
    verdict = resolve([DOUBTFUL_DIALOG, confirming])
    assert (verdict.cause, verdict.fluency.doubtful, verdict.overruled) == ("dialog", False, None)


def test_a_wrong_page_may_be_fluent_and_an_excluded_one_is_neither():
    verdict = resolve([GOOD, NOT_CHECKED, MISSING, DEAD])
    assert (verdict.label, verdict.wrong_page) == ("ok", DEAD)
    assert resolve([GOOD, DEAD, EXCLUDED]).page is None


@given(st.sampled_from([GOOD, UNSURE, DOUBTFUL_DIALOG]), st.lists(st.sampled_from(OTHERS), unique=True), st.randoms())
def test_order_never_matters_and_every_finding_is_kept(model, others, random):
    findings = [model, *others]
    verdict = resolve(findings)
    random.shuffle(findings)
    assert resolve(findings) == verdict
    assert set(verdict.findings) == set(findings)
    if verdict.label == "ok":
        assert not {UNREADABLE, CRASHED, MASKED, FAILED, EXCLUDED} & set(findings)


def test_clearing_one_cause_of_a_wrong_page_leaves_any_other():
    cleared = replace(MARKED_RIGHT, only_over=("login-wall",))(witness="person", who="qa", what="it", cause="")
    wall = Cause("login-wall", "wrong-page", OK.name, OK.name)(witness="model")
    broken = Cause("broken-data", "wrong-page", OK.name, OK.name)(witness="words")
    assert resolve_page([cleared, wall]) == cleared
    assert resolve_page([cleared, wall, broken]) == broken

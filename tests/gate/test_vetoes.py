import pytest

from fluency.settings.gate import Veto
from tests.report.making import report_of, shot, shots

ITEMS = [*shots(passed=9), shot("支付/Pay [1]", "failed", page="/pages/pay/index", verdict="black", cause="all-zero")]


@pytest.mark.parametrize(
    "veto",
    [
        Veto(verdicts=("black",)),
        Veto(cases=("支付/Pay [1]",)),
        Veto(cases=("支付/*",)),
        Veto(cases=("pay*",)),
        Veto(cases=(" 支付\\pay ［１］.PNG ",)),
        Veto(pages=("/pages/pay/index",)),
        Veto(pages=("pages/pay/index?id=7",)),
        Veto(pages=("/pages/pay/*",)),
    ],
)
def test_a_veto_fails_the_run_whatever_its_score(veto):
    report = report_of(ITEMS, veto=veto, min_score=0)
    assert report.gate.status == "failed"
    assert "veto" in report.gate.reasons[0] and "支付/Pay [1]" in report.gate.reasons[0]
    assert [item.case for item in report.items if item.vetoed] == ["支付/Pay [1]"]


def test_a_veto_on_what_passed_is_silent():
    gate = report_of(ITEMS, veto=Veto(verdicts=("blank",), cases=("passed-1",))).gate
    assert (gate.status, gate.warnings) == ("passed", ())


@pytest.mark.parametrize("veto", [Veto(cases=("支付",)), Veto(cases=("支付/Pay ?1?",)), Veto(pages=("/pages/pay",))])
def test_a_veto_that_matches_nothing_is_reported(veto):
    gate = report_of(ITEMS, veto=veto).gate
    assert gate.status == "passed"
    assert "matches nothing" in gate.warnings[0]


def test_a_vetoed_page_that_could_not_be_judged_leaves_the_run_incomplete():
    items = [*(shot(f"other-{number}") for number in range(20)), shot("pay", "excluded")]
    assert report_of(items).gate.status == "passed"
    assert report_of(items, veto=Veto(cases=("pay",))).gate.status == "incomplete"


def test_a_redirect_does_not_carry_a_page_out_from_under_its_veto():
    items = [shot("a", "failed", page="/pages/other", card_page="/pages/pay")]
    assert report_of(items, min_score=0, veto=Veto(pages=("/pages/pay",))).gate.status == "failed"

"""The specification's own counter-examples and real skills, read from the reference material."""

import re

import pytest


@pytest.fixture(scope="module")
def quoted(shared):
    """What each rule's section of the specification puts in 「」."""
    text = next((shared / "seeds").glob("000_*")).read_text(encoding="utf-8")
    sections = re.split(r"^\d）", text[text.index("# 文档质量检测标准") : text.index("# 3.4")], flags=re.M)
    return {rule: re.findall("「(.+?)」", section) for rule, section in enumerate(sections)}


def errors(findings):
    return {(each.rule, each.api) for each in findings if each.severity == "error"}


@pytest.mark.parametrize(("rule", "index"), [(1, 0), (2, 0), (2, 1), (6, 1), (6, 2), (6, 3)])
def test_a_sentence_that_the_specification_quotes_is_an_error(quoted, write_skill, lint, rule, index):
    (finding,) = lint(write_skill(quoted[rule][index]))
    assert (finding.rule, finding.severity, finding.quote) == (rule, "error", quoted[rule][index])


def test_the_specifications_restricted_status_and_broken_promise_are_errors(quoted, write_skill, lint):
    status = {"status!": {"type": "string", "description": quoted[3][0]}}
    assert errors(lint(write_skill(parameters=status))) == {(3, "findParcels")}
    assert errors(lint(write_skill(description="。".join(quoted[4])))) == {(4, "findParcels")}


@pytest.mark.parametrize(
    ("skill", "wanted", "warned"),
    [
        ("drink", {(2, "cancelOrder")}, {(2, "removeOrderItem"), (6, None)}),
        ("bill", {(2, "payBill")}, set()),
        ("order", set(), set()),
        ("taxi", set(), {(3, "estimateTrip")}),
        ("shopping", set(), {(2, "placeOrder")}),
        ("payment", set(), {(2, "createPayment")}),
        ("party", set(), set()),
    ],
)
def test_a_real_skill_has_exactly_its_labelled_errors(shared, lint, skill, wanted, warned):
    findings = lint(shared / "skills" / f"{skill}-skill")
    assert errors(findings) == wanted
    assert warned <= {(each.rule, each.api) for each in findings if each.severity == "warning"}
    assert not [each for each in findings if each.rule == 1]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.review.agreement import cohen_kappa

LABEL = st.sampled_from(["ok", "blocked", "blank"])


def test_kappa_is_agreement_beyond_chance():
    # Observed 35/50, and 0.5 by chance.
    pairs = [("ok", "ok")] * 20 + [("ok", "blank")] * 5 + [("blank", "ok")] * 10 + [("blank", "blank")] * 15
    assert cohen_kappa(pairs) == pytest.approx(0.4)


def test_kappa_is_undefined_without_any_variety():
    assert cohen_kappa([("ok", "ok")] * 3) is None
    assert cohen_kappa([]) is None


@given(st.lists(st.tuples(LABEL, LABEL)))
def test_kappa_is_symmetric_and_one_only_in_full_agreement(pairs):
    kappa = cohen_kappa(pairs)
    assert kappa == cohen_kappa([(second, first) for first, second in pairs])
    if kappa is not None:
        assert -1 <= kappa <= 1
        assert (kappa == 1) == all(first == second for first, second in pairs)

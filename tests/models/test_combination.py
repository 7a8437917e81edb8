from random import Random

import pytest

from fluency.vision.combination import Combination, shipped_combination
from models.combination.fitting import Case, band, fit
from tests.judging import judge_files


@pytest.mark.parametrize("depth", ["quick", "thorough"])
def test_no_page_that_is_likelier_faulty_than_not_can_pass(depth):
    combination = shipped_combination(depth)
    assert combination.pass_below <= 0.5 <= combination.fail_from


@pytest.mark.parametrize("depth", ["quick", "thorough"])
def test_every_sample_is_decided_as_its_folder_says_and_none_is_a_wrong_page(screens, depth):
    files = sorted(screens.glob("*/*.png"))
    verdicts = judge_files(files, depth=depth)
    answers = {file.name: (verdict.label, verdict.wrong_page) for file, verdict in zip(files, verdicts, strict=True)}
    assert answers == {file.name: (file.parent.name, None) for file in files}


def test_the_band_holds_the_share_that_was_asked_for():
    probabilities = [number / 1000 for number in range(1000)]
    low, high = band(probabilities, 0.3)
    assert sum(low <= each < high for each in probabilities) == pytest.approx(300, abs=3)


def test_the_fit_recovers_the_weights_that_made_its_cases():
    truth = Combination({"blocked": {"looks-blocked": 1.5}, "blank": {"looks-blank": 0.5}}, 0.5, 0.5)
    random, cases = Random(0), []
    for _ in range(2000):
        clues = {name: random.gauss(0, 2) for name in ("looks-blocked", "looks-blank")}
        faults = truth(clues)
        label = random.choices([*faults, "ok"], [*faults.values(), 1 - sum(faults.values())])[0]
        cases.append(Case(clues | {"constant": 1, "spinner-in-box": 0, "flat": 0}, label, "as_saved"))
    weights = fit(cases, "quick").weights
    assert (weights["blocked"]["looks-blocked"], weights["blank"]["looks-blank"]) == pytest.approx((1.5, 0.5), abs=0.2)

import tomllib
from datetime import date, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fluency.errors import UsageError
from fluency.gate.waivers import offered_waiver, waive
from fluency.settings import load_settings
from fluency.settings.gate import Veto, Waiver
from tests.report.making import HOSTILE, report_of, shot

TODAY = date(2026, 3, 1)
ITEMS = [shot("menu"), shot("order", "failed", page="/pages/sku")]


@pytest.mark.parametrize(
    "keys", [{"case": "order"}, {"page": "pages/sku"}, {"cause": "dialog"}, {"cause": "Blocked", "case": "ord*"}]
)
def test_a_waiver_passes_the_gate_and_leaves_the_score(keys):
    report = report_of(
        ITEMS, waivers=(Waiver("Legal asks for it", **keys),), veto=Veto(("blocked",)), baseline=report_of(ITEMS[:1])
    )
    assert report.gate.status == "passed"
    assert report.gate.reasons[0] == "interaction 50.0 is 100.0 with waivers, which reaches 80"
    assert (report.metrics["interaction"].score, report.metrics["interaction"].rating) == (50.0, "insufficient")
    assert (report.items[1].status, report.items[1].waived) == ("failed", "Legal asks for it")


def test_every_key_of_a_waiver_must_match_and_an_unused_one_is_reported():
    gate = report_of(ITEMS, waivers=(Waiver("why", case="order", cause="promo"),)).gate
    assert (gate.status, gate.waivers[0].state) == ("failed", "unused")
    assert gate.warnings == ('the waiver for case = "order", cause = "promo" is unused: it matches no failure',)


def test_a_waiver_holds_through_its_last_day():
    waivers = [Waiver("why", case="order", until=TODAY)]
    assert waive(ITEMS, waivers, TODAY)[1][0].state == "used"
    items, uses = waive(ITEMS, waivers, TODAY + timedelta(days=1))
    assert (items[1].waived, uses[0].state) == (None, "expired")


def test_an_expired_waiver_is_reported():
    gate = report_of(ITEMS, waivers=(Waiver("why", case="order", until=date(2020, 1, 31)),)).gate
    assert (gate.status, gate.warnings) == ("failed", ('the waiver for case = "order" expired after 2020-01-31',))


@given(st.text(min_size=1))
@example(HOSTILE)
@example("截图 [1]?\\\x7f😀")
@example(" ")
def test_the_offered_text_waives_its_failure_whatever_the_case_is_called(case):
    item = shot(case, "failed")
    (pasted,) = tomllib.loads(offered_waiver(item, TODAY).text("zh").encode().decode())["gate"]["waivers"]
    assert waive([item], [Waiver(**pasted)], TODAY)[0][0].waived


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[[gate.waivers]]\ncase = "a"', r"gate.waivers\[1\].reason is required"),
        ('[[gate.waivers]]\ncase = "a"\nreason = " "', "reason may not be empty"),
        ('[[gate.waivers]]\nreason = "why"', "needs a case, page, cause"),
        (
            '[[gate.waivers]]\ncase = "a"\nreason = "why"\nuntill = 2027-01-01',
            r"the nearest is gate.waivers\[1\].until",
        ),
        ('[[gate.waivers]]\ncase = "a"\nreason = "why"\nuntil = "soon"', "line 4: .*until must be a date"),
        ('[gate.veto]\nverdicts = ["white"]', "'blocked', 'blank', 'black'"),
        ("[gate]\nmin_pass_rate = 80", "gate.min_pass_rate must be 1.0 or less"),
    ],
)
def test_a_wrong_gate_setting_is_named(tmp_path, text, named):
    (tmp_path / "fluency.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match=named):
        load_settings(tmp_path / "fluency.toml")


places = st.tuples(
    st.sampled_from(["a", "A", "*", "a*", "\udcff", "\udcfe", "ａ", "a.png"]),
    st.integers(1, 2),
    st.sampled_from([None, "open", "*", "Open"]),
    st.sampled_from([None, "iPhone", "iPhone*"]),
)


@given(st.lists(places, min_size=1, max_size=12, unique=True))
def test_an_offered_waiver_covers_that_one_failure(places):
    items = [
        shot(case, "failed", id=str(index), turn=turn, step=step, device=device)
        for index, (case, turn, step, device) in enumerate(places)
    ]
    (pasted,) = tomllib.loads(offered_waiver(items[0], TODAY))["gate"]["waivers"]
    marked, (use,) = waive(items, [Waiver(**pasted)], TODAY)
    assert ([item.id for item in marked if item.waived], use.failures) == (["0"], 1)


def test_an_offered_waiver_outlasts_the_time_in_a_steps_name():
    today, tomorrow = (shot("a", "failed", step=f"pay_2026-12-{day}_10-00-00") for day in (22, 23))
    (pasted,) = tomllib.loads(offered_waiver(today, TODAY))["gate"]["waivers"]
    assert waive([tomorrow], [Waiver(**pasted)], TODAY)[0][0].waived


def test_a_turn_step_or_device_narrows_a_written_waiver_and_the_gate_says_what_it_covers():
    items = [shot("a", "failed", id=f"{turn}{device}", turn=turn, device=device) for turn in (1, 2) for device in "xy"]
    assert waive(items, [Waiver("known", case="a", turn=2, device="X*")], TODAY)[1][0].failures == 1
    assert any("covers 4" in reason for reason in report_of(items, waivers=(Waiver("known", case="a"),)).gate.reasons)

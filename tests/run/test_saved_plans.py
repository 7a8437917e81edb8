"""Saving a plan, and adding a turn to the team's."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.capture.plan import Plan
from fluency.project import load_project
from fluency.running.features import proposal_text, proposals
from fluency.running.keeping import keep_turn
from fluency.running.saving import is_unedited, load_plan, save_plan
from fluency.settings import load_settings
from fluency.values.redaction import redacted

WORDS = st.text(" \n\t:：，,#'\"{}[]-aok01.e~\u3000\u00a0\x85茶", max_size=12) | st.sampled_from(
    ["true", "null", "007"]
)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False, width=32) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
TURNS = [
    {"query": "点单", "reply": "哪种？"},
    {"query": "拿铁", "reply": "好的", "call": {"api": "order", "arguments": {"cups": 2}}},
    {"query": "看看", "reply": "请看", "call": {"api": "view"}},
    {"query": "再见", "reply": "", "conversation": {"fault": "loop"}},
]


@given(data=DATA, reply=WORDS)
def test_a_saved_plan_reads_back_as_it_was(tmp_path_factory, data, reply):
    file = tmp_path_factory.getbasetemp() / "saved.yaml"
    turn = {"call": {"api": "a", "arguments": {"x": data}}, "reply": reply}
    plan = Plan(storage={"x": data}, cases=[{"id": "a", "turns": [turn]}])
    save_plan(plan, file, "zh")
    assert is_unedited(file)
    assert load_plan(file)[0].model_dump() == redacted(plan.model_dump())


def keep(folder, team_text, name="team.yaml", turn=3):
    (folder / name).write_bytes(team_text.encode())
    plan = Plan(source=str(folder / name), cases=[{"id": "latte", "tags": ["challenge"], "turns": TURNS}])
    save_plan(plan, folder / "out/plan.yaml", "en")
    kept = keep_turn(folder / "out", "latte", turn)
    return kept, load_plan(folder / name)[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("team.yaml", "# 我们的计划\ncases:\n- id: old  # 别删\n  turns:\n  - open: /a\n\n# 次数\ntrials: 2\n"),
        ("team.yaml", "\ufefftrials: 2\r\ncases:\r\n    -   id: old  # 别删\r\n        turns: [{open: /a}]"),
        ("team.yaml", "{trials: 2, cases: [{id: old, turns: [{open: /a}]},]}  # 别删"),
        ("team.json", '{"trials": 2, "cases": [\n\t{"id": "old", "turns": [{"open": "/a", "query": "😀 别删"}]}\n]}'),
    ],
)
def test_a_turn_joins_the_teams_plan_once_with_the_calls_that_it_needs(tmp_path, name, text):
    kept, team = keep(tmp_path, text, name)
    old, new = team.cases
    assert (team.trials, old.id, new.id, new.tags) == (2, "old", kept.case, ["must-pass"])
    assert [(turn.call[0].api, turn.reply) for turn in new.turns] == [("order", None), ("view", None)]
    assert "别删" in (tmp_path / name).read_text(encoding="utf-8")
    assert keep_turn(tmp_path / "out", "latte", 3) == kept._replace(added=False)


def test_a_turn_that_the_model_got_wrong_is_asked_again(tmp_path):
    _, team = keep(tmp_path, "cases: [{id: old, turns: [{open: /a}]}]", turn=4)
    assert [turn.asks_agent for turn in team.cases[1].turns] == [False, False, False, True]


def test_the_proposed_features_count_only_once_they_are_uncommented(repo, tmp_path):
    project = load_project(repo / "samples/project")
    text = proposal_text(project, "en")
    assert tomllib.loads(text) == {}
    confirmed = "\n".join(line.removeprefix("# ") for line in text[text.index("# [[") :].splitlines())
    (tmp_path / "fluency.toml").write_text(confirmed, encoding="utf-8")
    features = load_settings(tmp_path / "fluency.toml").coverage.features
    assert [feature.name for feature in features[:2]] == ["books", "seats"]
    assert ["附近分馆 /pages/branches/index"] in [each.unreached for each in proposals(project)]

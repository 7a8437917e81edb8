"""WeChat's own test-case file."""

import json

import pytest

from fluency.errors import UsageError
from fluency.pipeline.importing_cases import import_cases
from fluency.project import load_project
from tests.sources.rigs import read_sheet

VERBS = ("查", "借", "还", "续借", "预约", "取消", "推荐", "收藏", "评价", "分享")
THINGS = ("小说", "诗集", "杂志", "座位", "画册", "词典", "地图", "报纸", "漫画", "年鉴", "论文")
INTENTS = [f"帮我{verb}{thing}" for thing in THINGS for verb in VERBS]
BOOKS = [{"type": "book", "content": {"name": f"第{number}卷"}} for number in range(6)]


@pytest.fixture
def imported(put, tmp_path, repo):
    def run(intents, lang="zh", **fields):
        put({"cases.json": {"cases": [{"intent": intent} for intent in intents], **fields}})
        return import_cases(tmp_path / "cases.json", load_project(repo / "samples/project"), lang)

    return run


def test_a_good_file_meets_what_can_be_checked_and_the_rest_is_not_called_met(imported):
    assert {rule.rule: rule.status for rule in imported(INTENTS[:50], entities=BOOKS).rules} == {
        "intent-count": "met",
        "api-coverage": "not-checked",
        "complex-cases": "not-checked",
        "entity-share": "met",
        "sentence-patterns": "not-checked",
    }


@pytest.mark.parametrize(
    ("intents", "entities", "rule", "words"),
    [
        (INTENTS[:49], BOOKS, "intent-count", "only for a self-test"),
        (INTENTS[:101], BOOKS, "intent-count", "100 at most"),
        (INTENTS[:50], BOOKS + BOOKS[:1], "entity-share", "2 of 7"),
        ([f"{intent}第1卷" for intent in INTENTS[:10]] + INTENTS[10:50], BOOKS, "entity-share", "10 of 50 intents"),
        ([*INTENTS[:50], "帮我查 小说。"], BOOKS, "sentence-patterns", "cases 1, 51"),
        ([*INTENTS[:50], "借《第1卷》", "借第2卷"], BOOKS, "sentence-patterns", "cases 51, 52"),
        (INTENTS[:50], [*BOOKS, {"type": "a", "content": {}, "source": ["nothing"]}], "entity-sources", "nothing"),
    ],
)
def test_a_broken_rule_is_named_with_what_breaks_it(imported, intents, entities, rule, words):
    (broken,) = (each for each in imported(intents, entities=entities).rules if each.status == "broken")
    assert broken.rule == rule
    assert words in broken.message


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_workbook_reads_back_whole_and_its_intents_stay_text(imported, put, tmp_path, lang):
    intents = ["查《三体》", "=1+1", "#1 号座位", "007", "两行\n文字", "查《三体》"]
    put({"turns.xlsx": imported(intents, lang).workbook})
    run = read_sheet(tmp_path / "turns.xlsx")
    assert [turn.query for case in run.cases for turn in case.turns] == intents
    assert (len(run.cases), run.warnings) == (len(intents), ())


@pytest.mark.parametrize(
    ("intents", "message"), [([], "cases must not be empty"), (["a", " "], "case 2: intent must not be empty")]
)
def test_a_file_with_nothing_to_ask_is_refused(imported, intents, message):
    with pytest.raises(UsageError, match=message):
        imported(intents)


def test_init_writes_the_workbook_once_and_the_other_commands_point_to_it(cli, put, repo, tmp_path):
    put({"cases.json": {"cases": [{"intent": "查书"}]}, "turns.xlsx": "a tester's work"})
    for command in (["score"], ["capture", "--out", "run"]):
        refused = cli(*command, "cases.json")
        assert (refused.returncode, "fluency init PROJECT --cases" in refused.stderr) == (2, True)
    init = ("init", repo / "samples/project", "--cases", "cases.json")
    assert "Cannot be checked offline" in cli(*init).stdout
    assert (tmp_path / "turns.xlsx").read_text() == "a tester's work"
    assert "new/turns.xlsx" in json.loads(cli(*init, "--out", "new", "--format", "json").stdout)["written"]

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fluency.errors import UsageError
from fluency.values.answers import judgement
from fluency.values.run import Call, Card, Expect
from tests.sources.rigs import read_sheet


@pytest.fixture
def read(tmp_path):
    def run(text, saved_as="utf-8", encoding=None, name="turns.csv"):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return read_sheet(tmp_path / name, encoding)

    return run


def turns(run):
    return [turn for case in run.cases for turn in case.turns]


@pytest.mark.parametrize(
    "text",
    [
        "query,reply,screenshot\n查书,找到了,shots/1.png\n",
        "\ufeff问题,回复,截图\r\n查书,找到了,shots\\1.png\r\n,,\r\n",
        "sep=;\n Query ; AI Reply ; Screenshot (path) \n查书;找到了;./shots/1.png",
        "十月测试记录,,,\n\n序号,页面截图,用户 Query,文字回复：\n1,shots/1.png,查书,找到了\n,,合计,\n",
        "问题\t回答\t图片\n查书\t找到了\tshots/1.png\n问题\t回答\t图片\n",
        "问题，回复，截图\n查书，找到了，shots/1.png\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, text):
    (turn,) = turns(read(text))
    assert (turn.query, turn.reply, [shot.file for shot in turn.shots]) == ("查书", "找到了", ["shots/1.png"])


@pytest.mark.parametrize(("encoding", "text"), [("gbk", "问题,回复\n好,是\n"), ("utf-16", "问题\t回复\n好\t是\n")])
def test_excels_other_encodings_are_refused_with_the_remedy_and_read_when_named(read, encoding, text):
    with pytest.raises(UsageError, match=f"CSV UTF-8.*--encoding {encoding}"):
        read(text, encoding)
    (turn,) = turns(read(text, encoding, encoding))
    assert (turn.query, turn.reply) == ("好", "是")


def test_judgements_cards_and_calls_are_read(read):
    header = "问题,回复,截图,页面,接口,耗时(ms),仅知识库,文字有效性,页面有效性,原因,排除\n"
    rows = 'a,b,1.png,/p/x?id=1,getX,"1,200",,✅,不通过,是首页,\nc,d,无,,,,,TRUE,,,\ne,f,-,,,,是,,N/A,,平台\n'
    first, second, third = turns(read(header + rows))
    assert (first.card, first.calls) == (Card("/p/x?id=1"), (Call("getX", 1200),))
    assert (first.text_valid, first.page_valid) == (judgement(True), judgement(False, "是首页"))
    assert (second.no_card, second.shots, second.page_valid) == (True, (), None)
    assert (third.knowledge_only, third.no_card, third.excluded) == (True, False, "platform")


def test_rows_under_a_merged_case_cell_are_its_turns(read):
    run = read("case,query,reply\nrenew,a,b\n,c,d\nseat,e,f\n")
    assert [(case.id, len(case.turns)) for case in run.cases] == [("renew", 2), ("seat", 1)]


def test_turn_numbers_order_a_sorted_sheet(read):
    assert [turn.query for turn in turns(read("用例,轮次,问题,回复\nx,2,后,b\nx,1,前,a\n"))] == ["前", "后"]


def test_without_a_case_column_each_row_is_a_case_named_by_its_query(read):
    assert [case.id for case in read("query,reply\n查书,a\n查书,b\n").cases] == ["查书", "查书 (2)"]


def test_what_was_not_read_is_named(read):
    warnings = [warning.text("en") for warning in read("query,reply,是否通过\na,b,是\n,signed,\n").warnings]
    assert "是否通过" in warnings[0]
    assert "line 3" in warnings[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header row"),
        ("query,screenshot\na,b\n", "no header row"),
        ("query,问题,reply\n", "line 1.*mean the same"),
        ('query,reply\na,b\nc,"d\ne,f\n', "line 3.*unpaired"),
        ("query,reply\na,b, and more\n", "line 2 has more cells"),
        ("query,reply\na，b\n", "line 2 ends before its reply"),
        ('query,reply,text_valid\n"a\nb",c,yes\nd,e,mostly\n', "line 4: 'mostly'.*yes, no or empty"),
        ("query,reply,screenshot\na,b,../x.png\n", "line 2.*inside"),
        ("query,reply,screenshot\na,b,=DISPIMG(1)\n", "line 2.*not a picture in the cell"),
        ("query,reply,交互体验\na,b,还行\n", "line 2.*ok, blocked, blank"),
        ("case,turn,query,reply\nx,1,a,b\nx,1,c,d\n", "line 3.*has not used"),
        ("query,reply,api,duration_ms\na,b,c,1.200\n", "line 2.*plain number"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_its_line(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)


@pytest.mark.parametrize("name", ["turns.xlsx", "turns.xls", "turns.et"])
def test_a_workbook_that_cannot_be_read_is_refused_with_the_remedy(read, name):
    with pytest.raises(UsageError, match=r"workbook.*CSV UTF-8"):
        read("PK", name=name)


@pytest.mark.parametrize(
    ("titles", "cells", "expected"),
    [
        ("expect.page,expect.text", "/pages/a?id=1,订单详情;¥12", Expect("/pages/a?id=1", ("订单详情", "¥12"))),
        ("预期页面,预期文字", "pages/a/b,", Expect("pages/a/b")),
        ("expect,备注", "1/2；/pages/a,", Expect("/pages/a", ("1/2",))),
        ("预期页面,预期结果", "订单页,应该打开订单", None),
    ],
)
def test_a_row_may_say_where_it_must_land_and_what_it_must_show(read, titles, cells, expected):
    run = read(f"query,reply,{titles}\na,b,{cells}\n")
    assert turns(run)[0].expect == expected
    assert ("must be a route" in "".join(run.warnings)) == (expected is None)


@pytest.mark.parametrize(
    ("cell", "verdict"),
    [("通过", "ok"), ("正常", "ok"), ("✗", "failed"), ("白屏", "blank"), ("不通过（弹窗）", "blocked"), ("待定", None)],
)
def test_a_row_may_give_a_persons_verdict(read, cell, verdict):
    assert turns(read(f"问题,回复,交互体验\na,b,{cell}\n"))[0].person_verdict == verdict


def test_sheets_mix_with_other_paths_and_a_log_among_them_is_no_sheet(put, find):
    put({"a/turns.csv": "query,reply,screenshot\nq,r,1.png\n"}, "a/1.png", "b/2.png", "b/log.txt")
    assert find("a/turns.csv", "a", "b/2.png", "b/log.txt").each("case", "screenshot") == [
        ("q", "a/1.png"),
        ("b/2", "b/2.png"),
    ]


CELL = st.text('ab中，,;\t"\n 😀', max_size=12).map(lambda text: f"q{text}.")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_comes_back(read, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("query", "reply"), *rows])
    assert [(turn.query, turn.reply) for turn in turns(read(text.getvalue()))] == rows


def test_paths_under_a_further_screenshot_title_are_further_trials(read):
    run = read("问题,回复,截图,截图2,截图说明,预期截图\n查书,找到了,1.png,2.png,见左,design.png\n")
    assert [(shot.file, shot.trial) for shot in turns(run)[0].shots] == [("1.png", 1), ("2.png", 2)]
    assert run.warnings[0].endswith("截图说明, 预期截图.")


def test_a_sheet_in_a_checked_folder_is_read_and_other_tables_are_nothing(put, find):
    put(
        {
            "turns.csv": "问题,回复,截图\n查书,找到了,1.png\n",
            "ms.csv": "step,ms\n",
            "gbk.csv": "步骤,耗时".encode("gbk"),
        }
    )
    assert (find().each("case"), find().unread, find().warnings) == (["查书"], [], "")
    put({"turns.csv": "问题,回复,截图\n查书,找到了,1.png\n".encode("gbk")})
    assert find().unread == ["turns.csv"]
    assert "--encoding gbk" in find().warnings


def test_a_sheet_that_repeats_a_run_or_holds_text_alone_adds_no_turn(put, find):
    put({"run.json": {"cases": [{"id": "a", "turns": [{"shots": [{"file": "1.png"}]}]}]}})
    put({"turns.csv": "问题,回复,截图\n查书,找到了,1.png\n", "text.csv": "问题,回复\n查书,好\n"})
    assert (find().each("case"), find().unread) == (["a"], [])


def test_an_unfilled_row_is_unjudged_and_has_no_empty_reply(read):
    run = read("问题,回复,截图,仅知识库\n查书,,,\n续借,好,,\n还书,,1.png,\n几点关门,九点,,是\n")
    found = [(turn.reply, [shot.file for shot in turn.shots]) for turn in turns(run)]
    assert found == [(None, [""]), ("好", [""]), ("", ["1.png"]), ("九点", [])]


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(read):
    with pytest.raises(UsageError, match="line 2: a double quote"):
        read('问题,回复,截图\n下单,"已下单,1.png\n付款,好,2.png\n查屏幕,6.1",3.png\n')
    (turn,) = turns(read('问题,回复,截图\n下单,"好的,已下单\n拿铁,一杯",1.png\n'))
    assert turn.reply == "好的,已下单\n拿铁,一杯"


def test_a_path_in_any_column_is_a_page_of_its_turn(read):
    run = read("问题,回复,截图,安卓\n查书,找到了,1.png,2.png\n续借,好,,3.png\n")
    assert [[shot.file for shot in turn.shots] for turn in turns(run)] == [["1.png", "2.png"], ["3.png"]]


@pytest.mark.parametrize("title", ["unexpected", "不符合预期的截图", "实际（对比预期）"])
def test_a_title_that_merely_mentions_what_was_expected_holds_pages(read, title):
    assert [shot.file for shot in turns(read(f"问题,回复,{title}\n查书,好,1.png\n"))[0].shots] == ["1.png"]


def test_the_samples_sheet_adds_nothing_to_its_run(find, repo):
    folder = repo / "samples/project/run"
    assert find(folder).run.cases == find(folder / "run.json").run.cases

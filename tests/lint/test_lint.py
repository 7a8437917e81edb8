import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fluency.errors import UsageError


@pytest.fixture
def app(repo, tmp_path):
    """A copy of the sample project."""
    return shutil.copytree(repo / "samples" / "project", tmp_path / "app") / "miniprogram"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def unscored(findings):
    return [(each.code, each.severity, each.file, each.line) for each in findings if each.rule is None]


def test_the_command_prints_the_contracts_json_and_fails_on_an_error(cli, app):
    done = cli("lint", app.parent, "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["schema_version"], result["partly_checked"]) == (1, 1, [2, 3, 4, 5, 6, 7])
    assert {
        "rule": 2,
        "code": "unconfirmed-delete",
        "severity": "error",
        "skill": "seats",
        "api": "cancelReservation",
        "file": "miniprogram/skills/seats/SKILL.md",
        "line": 9,
    }.items() <= result["findings"][-1].items()


def test_warnings_alone_pass_and_the_text_says_what_was_not_checked(cli, app):
    done = cli("lint", app / "skills" / "books", "--lang", "zh")
    assert done.returncode == 0
    assert "mcp.json:53: 提醒 [规则 3] listLoans 允许不传" in done.stdout
    assert "只做了部分检测" in done.stdout
    assert "未检查 handoff 页面" in done.stdout


def test_many_findings_fit_one_screen_with_the_errors_first_and_verbose_gives_all(cli, write_skill):
    folder = write_skill("不要用 Markdown 表格。\n\n" + "\n\n".join(f"调用 getThing{n}。" for n in range(30)))
    done = cli("lint", folder)
    lines = (done.stdout + done.stderr).splitlines()
    assert sum(len(line) // 100 + 1 for line in lines) <= 40
    assert "getThing0" in lines[1]
    assert "Errors: 30. Warnings: 1." in done.stdout
    assert cli("lint", folder, "--verbose").stdout.count("Fix:") == 31


def test_an_alias_in_the_settings_makes_a_name_exist(cli, write_skill, tmp_path):
    folder = write_skill("调用 listParcels。\x1b[2J")
    assert cli("lint", folder).returncode == 1
    (tmp_path / "fluency.toml").write_text('[lint.aliases]\nlistParcels = "findParcels"\n', encoding="utf-8")
    assert cli("lint", folder).returncode == 0


def test_an_alias_of_nothing_is_no_alias(write_skill, lint):
    (finding,) = lint(write_skill("调用 listParcels。"), {"listParcels": "gone"})
    assert (finding.rule, finding.severity) == (1, "error")
    assert "(findParcels?)" in finding.fix


def test_an_alias_that_only_the_text_declares_is_a_warning(write_skill, lint):
    findings = lint(write_skill("`listParcels` 是 `findParcels` 的别名。\n\n调用 listParcels。"))
    assert [(each.code, each.severity) for each in findings] == [("undeclared-alias", "warning")]


def test_a_sibling_skills_api_exists(app, lint):
    edit(app / "skills" / "books" / "SKILL.md", "## 约束", "想自习时调用 `findSeats`。\n\n## 约束")
    assert not [each for each in lint(app) if each.rule == 1]


def test_a_handoff_page_that_app_json_lacks_is_reported_and_a_lone_skill_is_not_checked(app, lint):
    edit(app / "app.json", '"pages/home/index", "pages/books/list", ', "")
    assert unscored(lint(app)) == [
        ("missing-page", "error", "page-meta.json", 3),
        ("missing-page", "error", "skills/books/mcp.json", 20),
    ]
    assert unscored(lint(app / "skills" / "books")) == []


def test_skill_md_is_measured_in_bytes(write_skill, lint):
    folder = write_skill()
    (folder / "SKILL.md").write_bytes("字".encode() * 5333 + b"a")
    assert lint(folder) == []
    (folder / "SKILL.md").write_bytes("字".encode() * 5333 + b"aa")
    assert unscored(lint(folder)) == [("too-large", "error", "SKILL.md", 1)]


def test_mcp_json_fails_on_characters_and_warns_on_bytes_without_its_output_schemas(write_skill, lint):
    assert lint(write_skill(output={"a": {"description": "字" * 30_000}})) == []
    assert [each.severity for each in lint(write_skill(description="字" * 9_000))] == ["warning"]
    assert [each.code for each in lint(write_skill(description="a" * 22_000))] == ["mcp-near-limit"]
    assert [each.severity for each in lint(write_skill(description="a" * 24_000))] == ["error"]


def test_a_missing_skill_md_is_an_error(write_skill, lint):
    folder = write_skill()
    (folder / "SKILL.md").unlink()
    assert unscored(lint(folder)) == [("missing-file", "error", "SKILL.md", None)]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("# 助手\n\n```json\n{}\n", "unclosed-fence", 3),
        ("---\nname: parcels\n\n# 助手\n", "unclosed-front-matter", 1),
        ("---\nname: parcels\ntags: [a, b\n---\n# 助手\n", "bad-front-matter", 3),
    ],
)
def test_malformed_markdown_is_reported_with_its_line(write_skill, lint, text, code, line):
    folder = write_skill()
    (folder / "SKILL.md").write_text(text, encoding="utf-8")
    assert unscored(lint(folder)) == [(code, "warning", "SKILL.md", line)]


def test_lines_are_counted_alike_with_a_bom_crlf_and_front_matter(write_skill, lint):
    folder = write_skill()
    text = "---\nname: parcels\n---\n\n```\na\n```\n\n第一句。\n调用　ｇｅｔＰａｒｃｅｌ。\n"
    (folder / "SKILL.md").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [(each.api, each.line) for each in lint(folder)] == [("getParcel", 10)]


def test_a_file_in_another_encoding_is_refused_by_name(write_skill, lint):
    folder = write_skill()
    (folder / "SKILL.md").write_bytes("调用接口".encode("gbk"))
    with pytest.raises(UsageError, match=r"SKILL\.md.*UTF-8"):
        lint(folder)


def test_the_shared_prompt_only_warns_and_only_softens(app, lint):
    edit(app / "app.json", '"pageMetadata"', '"instruction": "AGENTS.md", "pageMetadata"')
    (app / "AGENTS.md").write_text("不准用 Markdown。\n删除前先请用户确认。\n", encoding="utf-8")
    found = {(each.rule, each.severity, each.file) for each in lint(app)}
    assert {(6, "warning", "AGENTS.md"), (2, "warning", "skills/seats/SKILL.md")} <= found
    assert all(severity == "warning" for _, severity, _ in found)


@pytest.mark.parametrize(
    "marker",
    ["- ", "1、", "1）", "（1）", "①", "一、", "1.", "１．", "• ", "●", "-\u00a0", "-", "\u3000\u3000- ", "— "],
)
def test_in_a_list_as_people_type_it_one_items_confirmation_does_not_cover_the_next(write_skill, lint, marker):
    items = ["想缴费 → 复述金额，用户确认后调用 `payFee`", "不要了 → 调用 `deleteAddress`"]
    findings = lint(write_skill("\n".join(marker + item for item in items), ["payFee", "deleteAddress"]))
    assert [(each.api, each.severity, each.line, each.quote) for each in findings] == [
        ("deleteAddress", "error", 4, items[1])
    ]


@pytest.mark.parametrize(
    ("skill", "changes", "code"),
    [
        ("调用 trackParcel 必须传 phone。\n\nphone 是必填项。", {}, "said-required"),
        ("phone 始终必填。", {"parameters": {"phone": {"description": "手机号（必填）"}}}, "said-required"),
        ("status 始终必填。", {"parameters": {"status": {"enum": ["new"]}}}, "said-required"),
        ("parcelId 可以不传，parcelId 为选填。", {}, "said-optional"),
        ("回复一律用纯文本，不要用 Markdown 表格。", {}, "bans-markdown"),
        ("包裹接口是 parcelList。\n\n调用 parcelList。", {}, "unknown-api"),
    ],
)
def test_one_fault_is_reported_once(write_skill, lint, skill, changes, code):
    findings = lint(write_skill(skill, ["trackParcel"], **changes))
    assert [(each.code, each.severity) for each in findings] == [(code, "error")]


def test_one_sentence_about_two_parameters_is_one_finding_that_names_both(write_skill, lint):
    (finding,) = lint(write_skill("必须传 city 和 street。", parameters={"city": {}, "street": {}}))
    assert "city, street" in finding.message


def test_a_name_that_two_apis_have_is_reported_at_the_second(app, lint):
    edit(app / "skills" / "seats" / "mcp.json", '"findSeats"', '"getBook"')
    assert [each[2] for each in unscored(lint(app)) if each[0] == "duplicate-api"] == ["skills/seats/mcp.json"]


@pytest.mark.parametrize("description", ['"description": " ", ', ""])
def test_a_skill_without_a_description_is_an_error(app, lint, description):
    edit(app / "app.json", '"description": "查馆藏、看借阅、续借", ', description)
    assert unscored(lint(app)) == [("missing-description", "error", "app.json", 10)]


def test_the_score_is_also_given_as_if_warnings_counted_with_a_word_when_that_misses_the_mark(cli, app):
    result = json.loads(cli("lint", app, "--format", "json").stdout)
    assert (result["score"], result["score_if_warnings_counted"]) == (88.8, 77.7)
    assert "would be 77.7, which misses the pass mark of 80" in result["notes"][0]
    notes = json.loads(cli("lint", app / "skills" / "books", "--format", "json").stdout)["notes"]
    assert notes[0].endswith("would be 80.0.")


def test_the_scorecard_gives_that_score_beside_performance_quality(cli, app):
    done = cli("score", app.parent / "run", "--project", app, "--format", "json")
    quality = json.loads(done.stdout)["metrics"]["quality"]
    assert (quality["score"], quality["score_if_warnings_counted"]) == (88.8, 77.7)
    assert "misses the pass mark" in quality["notes"][0]


PIECES = [
    "调用",
    "trackParcel",
    "getFoo",
    "parcelId",
    "phone",
    "status",
    "确认",
    "无需",
    "删除",
    "失败",
    "errorCode",
    "必填",
    "只传",
    "示例",
    "123",
    "不打开",
    "页面",
    "Markdown",
    "禁止",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    '"',
    "'",
    "`",
    "```",
    "|",
    "---",
    ":",
    "=",
    ",",
    "。",
    "；",
    ".",
    "#",
    "-",
    ">",
    "\n",
    "\n\n",
    "\t",
    "\\",
    "\x00",
    "\x0c",
    "\u2028",
    "İ",
    "ß",
    "ſ",
    "K",
    "【",
    "】",
    "only",
    "and",
    "if",
]
TEXT = st.lists(st.sampled_from([*PIECES, " "]), max_size=40).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["type", "description", "enum", "default", "items", "properties", "required"]), inner
        )
    ),
    max_leaves=6,
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(skill=TEXT, description=TEXT, name=TEXT, schema=JSON)
def test_any_text_and_any_schema_give_findings_on_real_lines(write_skill, lint, skill, description, name, schema):
    parameters = {"parcelId!": schema, name: {"type": "string", "description": description}}
    folder = write_skill(skill, ["trackParcel", "payFee"], description=description, parameters=parameters)
    for finding in lint(folder):
        assert 1 <= finding.line <= (folder / finding.file).read_text(encoding="utf-8").count("\n") + 1

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.errors import UsageError
from fluency.project import load_project
from fluency.userfiles.json_file import json_document
from fluency.values.routes import route_of


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return folder


def test_the_sample_has_its_id_routes_skills_and_handoff_pages(repo):
    project = load_project(repo / "samples" / "project")
    assert project.app_id == "wx0000000000000000"
    assert [(skill.name, len(skill.apis)) for skill in project.skills] == [("books", 4), ("seats", 3)]
    assert {"/pages/home/index", "/seats/pages/map"} <= project.handoff_pages == project.routes


def test_the_formats_other_spellings_are_read(tmp_path):
    app = {
        "subpackages": [{"root": "shop/", "pages": ["cart"]}],
        "pageMetadata": "meta.json",
        "agent": {"skills": [{"path": "/ai/one/"}]},
    }
    tool = {"name": "a", "pagePath": "shop/cart", "inputSchema": '{"type": "object"}'}
    files = {"app.json": app, "meta.json": [{"path": "shop/cart?tab=1"}], "ai/one/mcp.json": {"tools": [tool]}}
    project = load_project(write(tmp_path, files))
    assert project.routes == project.handoff_pages == {"/shop/cart"}
    assert (project.skills[0].name, project.apis[0].input_schema) == ("one", {"type": "object"})
    assert project.pages[0].fixed_query == "tab=1"


def test_a_lone_skill_has_no_routes_and_may_be_named_by_its_file(repo):
    project = load_project(repo / "samples/project/miniprogram/skills/seats/SKILL.md")
    assert (project.routes, [skill.name for skill in project.skills]) == (None, ["seats"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"apis": [\n{"name": "a"},\n]}', r"line [34], column \d+: not valid JSON"),
        ('{\n"apis"： []}', "line 2.*'：'"),
        ('{\n// note\n"apis": []}', "line 2.*no comments"),
        ('{"apis": [\n{"name": "a"},\n{"name": 7}]}', r"line 3: apis\[2\].name must be text"),
        ('{"apis": [\n\n{"name": "a", "inputSchema": 3}]}', "line 3.*inputSchema must be an object"),
        ("{}", "line 1: apis must be a list"),
        pytest.param("[" * 100 + "]" * 100, "nested over 64", id="deep"),
        pytest.param("[" * 100_000, "nested over 64", id="deeper"),
    ],
)
def test_malformed_json_is_refused_with_its_file_and_line(tmp_path, text, message):
    with pytest.raises(UsageError, match=rf"mcp\.json.*{message}"):
        load_project(write(tmp_path, {"mcp.json": text}))


def test_a_skill_folder_that_does_not_exist_is_refused_at_its_line(tmp_path):
    with pytest.raises(UsageError, match=r"app\.json, line 2: the skill folder .*gone"):
        load_project(write(tmp_path, {"app.json": '{"agent": {"skills": [\n{"path": "gone"}]}}'}))


def test_a_folder_that_is_no_project_says_what_one_has(tmp_path):
    with pytest.raises(UsageError, match=r"no app\.json and no skill"):
        load_project(tmp_path)


@pytest.mark.parametrize("written", ["plugin://maps/route", "/plugin://maps/route?to=1", "/#/plugin://maps/route"])
def test_a_plug_ins_route_stays_a_plug_ins(repo, written):
    assert route_of(written) == "plugin://maps/route"
    assert load_project(repo / "samples" / "project").has_page(route_of(written))


VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\{}[],:\n中'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('k"\\{,:'), inner, max_size=3),
    max_leaves=12,
)


def leaves(value, at=()):
    if not isinstance(value, dict | list):
        yield at, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner, (*at, key))


@given(VALUES)
def test_every_value_is_found_on_its_own_line(value):
    text = json.dumps(value, indent=1)
    document = json_document(None, text)
    for location, leaf in leaves(value):
        assert text.split("\n")[document.line(location) - 1].removesuffix(",").endswith(json.dumps(leaf))


TARO = {"package.json": '{"scripts": {"build:weapp": "taro"}, "dependencies": {"@tarojs/taro": "4"}}'}
UNI_APP = {"package.json": '{"dependencies": {"@dcloudio/uni-app": "3"}}', "src/pages.json": "{}"}
HBUILDER = {"pages.json": "{}", "manifest.json": "{}"}


def source_root(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("files", "output"),
    [
        (TARO, "dist"),
        ({**TARO, "dist/alipay/app.json": "{}"}, "dist/weapp"),
        ({**TARO, "config/index.ts": "export default {outputRoot: 'build/wx'}"}, "build/wx"),
        (UNI_APP, "dist/build/mp-weixin"),
        (HBUILDER, "unpackage/dist/dev/mp-weixin"),
    ],
)
def test_a_frameworks_source_root_stands_for_its_build(tmp_path, files, output):
    built = {f"{output}/app.json": '{"pages": ["pages/a"]}', f"{output}/pages/a.wxml": ""}
    project = load_project(source_root(tmp_path, files | built))
    assert (project.runs_from, project.routes) == (tmp_path / output, {"/pages/a"})


@pytest.mark.parametrize(
    ("files", "advice"), [(TARO, "npm run build:weapp"), (UNI_APP, "uni build -p mp-weixin"), (HBUILDER, "HBuilderX")]
)
def test_a_source_root_with_no_build_says_how_to_make_one(tmp_path, files, advice):
    with pytest.raises(UsageError, match=advice):
        load_project(source_root(tmp_path, files))

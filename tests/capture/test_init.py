"""fluency init"""

import json
from dataclasses import replace

import pytest

from fluency.capture.plan_file import read_plan
from fluency.errors import UsageError
from fluency.pipeline.initialising import start_project
from fluency.settings import Settings, load_settings

AWKWARD = '查订单: "今天" #1\u2028\x85\x1b[31m\nopen: /evil'
FILES = {
    "project.config.json": {"appid": "wx0000000000000000", "miniprogramRoot": "src"},
    "src/app.json": {
        "pages": ["pages/menu", "pages/sku", "pages/order", "pages/shop"],
        "agent": {"skills": [{"name": 'cof"fee\n', "path": "skill"}], "pageMetadata": "meta.json"},
    },
    "src/skill/mcp.json": {
        "apis": [
            {"name": "listDrinks", "description": "看菜单", "_meta": {"ui": {"pagePath": "/pages/menu"}}},
            {"name": "pickDrink", "inputSchema": {"required": ["words"]}, "pagePath": "pages/sku"},
            {
                "name": "findOrder",
                "description": AWKWARD,
                "inputSchema": {"properties": {"no": {"description": AWKWARD}, "page": {}}, "required": ["no"]},
                "pagePath": "pages/order",
            },
            {"name": "lost", "pagePath": "pages/lost"},
            {"name": "ping"},
        ]
    },
    "src/meta.json": {
        "pages": [
            {"path": "pages/sku", "query": {"properties": {"id": {"enum": [7, 8]}}}},
            {"path": "pages/shop?tab=near", "name": "门店", "query": {"required": ["tab"]}},
        ]
    },
}


@pytest.fixture
def project(tmp_path):
    for name, content in FILES.items():
        (tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "app" / name).write_text(json.dumps(content))
    return tmp_path / "app"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_handoff_page_gets_a_case_with_its_unknown_values_marked(project, tmp_path, lang):
    started = start_project(project, tmp_path, lang)
    plan, warnings = read_plan(tmp_path / "plan.yaml", "devtools")
    assert {case.id: case.turns[0].open for case in plan.cases} == {
        "listDrinks": "/#/pages/menu",
        "pickDrink": "/#/pages/sku?id=FILL_ME",
        "findOrder": "/#/pages/order?no=FILL_ME",
        "lost": "/#/pages/lost",
        "pages/shop": "/#/pages/shop?tab=near",
    }
    assert (plan.app_id, plan.cases[2].turns[0].query) == ("wx0000000000000000", AWKWARD.partition("\n")[0])
    assert (started.unfilled, warnings) == (2, [])
    assert [warning.rpartition(": ")[2] for warning in started.warnings] == ["ping.", "/pages/lost."]
    assert read_plan(tmp_path / "plan.yaml", "browser")[0] == plan
    settings = load_settings(tmp_path / "fluency.toml")
    assert settings.review.sets == str(tmp_path / "fluency-sets")
    assert replace(settings, review=Settings().review) == Settings()


def test_query_names_and_pages_come_from_the_code_where_it_can_be_read(project, tmp_path):
    (project / "src/skill/index.js").write_text("""
        module.exports = {
          pickDrink: async ({ words }) => ({ handoff: { query: `sku=${find(words)}&from=ai` } }),
          findOrder: async () => ({ handoff: { query: '' } }),
          ping: async ({ id }) => ({ handoff: { path: 'plugin://maps/route', query: { id } } }),
        }""")
    started = start_project(project, tmp_path, "en")
    opened = {case.id: case.turns[0].open for case in read_plan(tmp_path / "plan.yaml", "devtools")[0].cases}
    assert (opened["pickDrink"], opened["findOrder"]) == ("/#/pages/sku?from=ai&sku=FILL_ME", "/#/pages/order")
    assert opened["ping"] == "/#/plugin://maps/route?id=FILL_ME"
    assert "These names are guesses" not in (tmp_path / "plan.yaml").read_text(encoding="utf-8")
    assert started.warnings == ("These handoff pages are not in app.json: /pages/lost.",)


def test_nothing_is_overwritten(cli, project, tmp_path):
    (tmp_path / "fluency.toml").write_text("# mine")
    done = cli("init", project)
    assert (done.returncode, (tmp_path / "fluency.toml").read_text()) == (0, "# mine")
    assert "Wrote plan.yaml\nKept fluency.toml" in done.stdout
    (tmp_path / "plan.yaml").write_text("# edited")
    assert start_project(project, tmp_path, "en").written == ()
    assert (tmp_path / "plan.yaml").read_text() == "# edited"


def test_a_project_without_handoff_pages_is_refused(tmp_path):
    (tmp_path / "app.json").write_text('{"pages": ["pages/a"]}')
    with pytest.raises(UsageError, match="declares no handoff page"):
        start_project(tmp_path, tmp_path, "en")
    assert not (tmp_path / "plan.yaml").exists()

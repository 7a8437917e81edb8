from io import BytesIO

import pytest
from PIL import Image

from fluency.errors import UsageError
from fluency.simulator import source
from tests.simulator.projects import STYLES, on_load, page, project, trouble, words

BOX = '<view class="box"/>'
TYPED = """import {double} from '@/utils/maths'
enum Size { Large = 21 }
interface Book { pages: number }
Page({data: {said: double(Size.Large as number)}, onShow(): void {
  throw new Error('typed')
}})"""
WXS = """<wxs src="../utils/price.wxs" module="price"/>
<wxs module="own">module.exports.kind = function (x) { return x.constructor }</wxs>
<import src="../utils/row.wxml"/><template is="row" data="{{name: price.yuan(250) + own.kind([])}}"/>"""
CARD = """const counted = Behavior({data: {count: 3}})
Component({behaviors: [counted, 'wx://form-field'], options: {multipleSlots: true}, properties: {title: String},
  observers: {title(title) { this.setData({loud: title + '!'}) }},
  lifetimes: {ready() { this.setData({ready: '好'}) }}})"""
BROKEN = {
    "syntax": ({"js": "Page({\n  data: {\n    a: 1 2\n}})"}, "pages/syntax.js", 3),
    "twice": ({"js": "let a\n\nlet a\nPage({})"}, "pages/twice.js", 3),
    "requires": ({"js": "\nrequire('./gone')\nPage({})"}, "pages/requires.js", 2),
    "unclosed": ({"wxml": "<view>\n<view>\n<text>书</view></view>"}, "pages/unclosed.wxml", 3),
    "binding": ({"wxml": "\n<view>{{a +}}</view>"}, "pages/binding.wxml", 2),
    "config": ({"json": '{\n"a": 1,\n}'}, "pages/config.json", 3),
    "uses": ({"wxml": "<gone/>", "json": '{"usingComponents": {\n"gone": "./gone"}}'}, "pages/uses.json", 2),
    "imports": ({"wxss": '/* a\n */\n@import "./gone.wxss";'}, "pages/imports.wxss", 3),
    "beside": ({"wxss": '\n@import "gone.wxss";'}, "pages/beside.wxss", 2),
    "brace": ({"wxss": '.a { content: "}" }\n.b {\n.c {}'}, "pages/brace.wxss", 2),
    "bad-less": ({"less": "\n.a { color: @gone }"}, "pages/bad-less.less", 2),
    "bad-sass": ({"scss": "\n.a { color: $gone }"}, "pages/bad-sass.scss", 2),
}
APP = project(
    page("typed", "<view>{{said}}</view>", js=None, ts=TYPED),
    {"utils/maths.ts": "export const double = (x: number): number => 2 * x"},
    page("less", BOX, less='@import "../utils/theme"; .box { height: @tall; background: @brand }'),
    {"utils/theme.less": "@brand: #00ff00;", "app.less": f"@tall: 200rpx; {STYLES}"},
    page("sass", BOX, scss='@use "../utils/colors"; .box { height: global.$tall / 2; background: colors.$brand }'),
    {"utils/_colors.scss": "$brand: #00ff00;", "global.scss": "$tall: 400rpx;"},
    page("wxs", WXS),
    {"utils/price.wxs": "module.exports = {yuan: function (x) { return require('./unit.wxs') + x / 100 }}"},
    {
        "utils/unit.wxs": "module.exports = '¥'",
        "utils/row.wxml": '<template name="row"><view>{{name}}</view></template>',
    },
    page(
        "component",
        f'<card title="诗经"><view slot="foot">脚注</view></card>{BOX}',
        json={"usingComponents": {"card": "/parts/card"}},
        wxss=".box { height: 200rpx; background: #00ff00 } .inner { display: none }",
    ),
    {"parts/card.js": CARD, "parts/card.json": {"component": True}, "parts/card.wxss": ".box { display: none }"},
    {"parts/card.wxml": '<view class="inner">{{loud}}{{count}}{{ready}}</view><slot name="foot"/>'},
    on_load(
        "packages",
        "say(require('built') + require('./plain'))",
        "<view>{{said}}</view><tag/><mp-badge content='徽章'/>",
        json={"usingComponents": {"tag": "@kit/ui/tag/index", "mp-badge": "weui-miniprogram/badge/badge"}},
    ),
    {"miniprogram_npm/built/index.js": "module.exports = '已构建'"},
    page("no-script", js=None),
    on_load("uninstalled", "require('dayjs')"),
    on_load("outside", "say(require('../utils/linked.js'))"),
    {"shop/detail.wxml": "<view>分包{{said}}</view>", "shop/detail.js": "Page({data: {said: typeof getApp()}})"},
    *(
        {**page(name), **{f"pages/{name}.{end}": text for end, text in files.items()}}
        for name, (files, _, _) in BROKEN.items()
    ),
    resolveAlias={"@/*": "/*"},
    useExtendedLib={"weui": True},
    subPackages=[{"root": "shop", "pages": ["detail"], "independent": True}],
)
AROUND = {
    "project.config.json": {
        "miniprogramRoot": "src/",
        "setting": {"useCompilerPlugins": ["typescript", "less", "sass"]},
    },
    "node_modules/plain/package.json": {"main": "lib/main.js"},
    "node_modules/plain/lib/main.js": "module.exports = require('./word') + process.env.NODE_ENV",
    "node_modules/plain/lib/word.js": "module.exports = '未构建'",
    "node_modules/@kit/ui/package.json": {"miniprogram": "lib"},
    "node_modules/@kit/ui/lib/tag/index.wxml": "<view>标签</view>",
    "node_modules/@kit/ui/lib/tag/index.js": "Component({})",
}


@pytest.fixture(scope="module")
def app(simulate, tmp_path_factory):
    root, elsewhere = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("elsewhere") / "private.js"
    elsewhere.write_text("module.exports = 'private'")
    (root / "src/utils").mkdir(parents=True)
    (root / "src/utils/linked.js").symlink_to(elsewhere)
    return simulate({**{f"src/{name}": content for name, content in APP.items()}, **AROUND}, root=root)


def shows_green(sighting):
    colours = Image.open(BytesIO(sighting.picture)).convert("RGB").getcolors(2**24)
    return any(colour == (0, 255, 0) and count > 100_000 for count, colour in colours)


def test_typescript_runs_and_keeps_its_line_numbers(app):
    sighting = app.open("typed")
    assert "42" in words(sighting)
    assert sighting.evidence["location"] == {"file": "src/pages/typed.ts", "line": 5}


@pytest.mark.parametrize("name", ["less", "sass"])
def test_a_preprocessor_that_the_project_turns_on_is_run(app, name):
    assert shows_green(app.open(name))


def test_templates_and_wxs_modules_can_import_others(app):
    assert "¥2.5Array" in words(app.open("wxs"))


def test_a_component_has_its_behaviours_slots_and_lifetimes_and_keeps_its_styles_to_itself(app):
    sighting = app.open("component")
    assert {"诗经!3好", "脚注"} <= set(words(sighting))
    assert shows_green(sighting)


def test_npm_packages_load_whether_or_not_they_are_built(app):
    sighting = app.open("packages")
    assert {"已构建未构建production", "标签", "徽章"} <= set(words(sighting))
    assert not trouble(sighting)


def test_a_package_that_is_not_installed_is_no_fault_of_the_page(app):
    sighting = app.open("uninstalled")
    assert sighting.excluded
    assert sighting.evidence["missing"] == ["npm package dayjs"]


def test_a_page_without_its_script_is_broken(app):
    evidence = app.open("no-script").evidence
    assert (evidence["fault"], evidence["location"]) == ("broken-page", {"file": "src/pages/no-script.js"})


def test_an_independent_subpackage_opens_without_the_app(app):
    assert "分包undefined" in words(app.case(lambda session: session.open("/shop/detail")))


def test_a_link_out_of_the_project_is_not_followed(app):
    sighting = app.open("outside")
    assert "private" not in words(sighting)
    assert "is not defined" in sighting.evidence["page_errors"][0]


@pytest.mark.parametrize("name", BROKEN)
def test_a_page_that_does_not_compile_is_failed_with_its_file_and_line(app, name):
    sighting = app.open(name)
    _, file, line = BROKEN[name]
    assert (sighting.evidence["fault"], sighting.excluded) == ("broken-page", False)
    assert sighting.evidence["location"] == {"file": f"src/{file}", "line": line}


@pytest.mark.parametrize(
    "path", ["../secret.txt", "/secret.txt", "a/../../secret.txt", "node_modules/../../secret.txt", ".env"]
)
def test_no_path_leads_out_of_the_project_or_to_a_hidden_file(tmp_path, path):
    (tmp_path / "app/node_modules").mkdir(parents=True)
    for name in ("secret.txt", "app/.env", "app/app.json"):
        (tmp_path / name).write_text("{}")
    assert source.Source(tmp_path / "app").file(str(tmp_path) + path if path.startswith("/") else path) is None


def test_a_broken_app_json_is_refused_with_its_line(tmp_path):
    (tmp_path / "app.json").write_text('{\n"pages": [}')
    with pytest.raises(UsageError, match=r"app\.json, line 2"):
        source.Source(tmp_path)


def test_an_install_without_the_bundle_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "BUNDLE", tmp_path)
    with pytest.raises(UsageError, match=r"Node\.js"):
        source.Source(tmp_path)

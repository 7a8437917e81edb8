"""Account cards and registrations: what mcp.json declares, held against app.json and the code."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fluency.lint import lint_project
from fluency.project import load_project

CARD = {"_meta": {"ui": {"pagePath": "/pages/book"}}}
REGISTER = "wx.modelContext.registerAPI('getBook', require('./apis/getBook'))"


@pytest.fixture
def project(tmp_path):
    def write(files=None, api=CARD):
        skills = [{"name": "books", "description": "查书", "path": "skill"}]
        documents = {
            "app.json": json.dumps({"pages": ["pages/book"], "agent": {"skills": skills}}),
            "skill/mcp.json": json.dumps({"apis": [{"name": "getBook", "description": "查询一本书。"} | api]}),
            "skill/SKILL.md": "# 查书",
        }
        for name, text in (documents | (files or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_project(tmp_path)

    return write


@pytest.fixture
def found(project):
    return lambda *args, **kwargs: [(f.code, f.severity) for f in lint_project(project(*args, **kwargs), {})]


def handler(body):
    return {"skill/index.js": REGISTER, "skill/apis/getBook.js": f"module.exports = async function (args) {{ {body} }}"}


@pytest.mark.parametrize("api", [{}, {"_meta": {"ui": {"componentPath": "components/book/index"}}}])
def test_an_api_without_a_card_is_a_warning_and_no_refusal(found, api):
    assert found(api=api) == [("no-card", "warning")]


@pytest.mark.parametrize(
    ("body", "has_card"),
    [
        ("return { handoff: { path: '/pages/book' } }", True),
        ("return { handoff: ({ result }) => ({ path: result.page }) }", True),
        ("const handoff = {}; handoff.path = page; return { handoff }", True),
        ("const result = {}; result.handoff = { 'path': `/pages/book?id=${args.id}` }; return result", True),
        ("return { handoff: { query: 'id=1', payload: { path: '/pages/book' } } }", False),
        ("/* return { handoff: { path: '/pages/book' } } */ return { text: 'handoff: { path: 1 }' }", False),
        ("return { handoff: { path: '' } }", False),
    ],
)
def test_a_path_that_the_code_returns_is_a_card(found, body, has_card):
    assert found(handler(body), {}) == ([] if has_card else [("no-card", "warning")])


def test_another_handlers_path_in_the_same_file_is_no_card(found):
    code = """
        const reply = (text, handoff) => { const all = { text }; if (handoff) all.handoff = handoff; return all }
        async function getBook() { return reply('ok') }
        async function other() { return reply('ok', { path: '/pages/book' }) }
        wx.modelContext.registerAPI('getBook', HANDLER)"""
    assert found({"skill/index.js": code.replace("HANDLER", "getBook")}, {}) == [("no-card", "warning")]
    assert found({"skill/index.js": code.replace("HANDLER", "other")}, {}) == []


@pytest.mark.parametrize(
    ("written", "codes"),
    [
        ("", ["empty-page-path"]),
        ("  ", ["empty-page-path"]),
        ("pages/book", ["relative-page-path"]),
        ("/pages/book?id=1", ["page-path-query"]),
        ("pages/book?id=1", ["page-path-query"]),
        ("/pages/gone", ["missing-page"]),
        ("plugin://maps/route", []),
    ],
)
def test_a_page_path_that_wechats_validator_refuses_is_an_error(found, written, codes):
    assert found(api={"_meta": {"ui": {"pagePath": written}}}) == [(code, "error") for code in codes]


def test_the_other_spelling_of_a_page_path_needs_no_slash(found):
    assert found(api={"pagePath": "pages/book"}) == []


def test_a_returned_page_is_a_handoff_page_and_must_exist(project, found):
    files = handler("return { handoff: { path: '/pages/gone?id=' + args.id } }")
    assert "/pages/gone" in project(files).handoff_pages
    assert found(files) == [("missing-page", "warning")]


@pytest.mark.parametrize(
    ("entry", "codes"),
    [
        (REGISTER, []),
        ('const skill = wx.modelContext.createSkill("skill"); skill.registerAPI("getBook", f)', []),
        ("module.exports = { getBook }", []),
        ("export async function getBook() {}", []),
        ("require('./register')", []),
        ("for (const name of names) wx.modelContext.registerAPI(name, apis[name])", []),
        ("module.exports = { ...require('some-package') }", []),
        ("require('some-framework').start()", []),
        ("wx.modelContext.registerAPI('getbook', f)", ["undeclared-api", "unregistered-api"]),
        (f"// {REGISTER}", ["unregistered-api"]),
        ("module.exports = { getBook, getShelf() {} }", ["undeclared-api"]),
        (b"// \xb2\xe9\xca\xe9", []),
    ],
)
def test_registered_names_are_held_against_mcp_json_where_they_can_be_read(found, entry, codes):
    assert found({"skill/index.js": entry, "skill/register.js": REGISTER}) == [(code, "warning") for code in codes]


@pytest.mark.parametrize(
    ("page", "reads"),
    [
        ("Page({ onLoad(options) { show(options.bookId) } })", True),
        ("Page({ onLoad: function (t) { show(t['from']) } })", True),
        ("Page({ onLoad({ bookId }) {} })", True),
        ("Component({ properties: { bookId: String } })", True),
        ("Page({ onLoad(options) { this.setData(options) } })", True),
        ("Page({ onLoad(options) { console.log(options); show(options.id) } })", False),
        ("Page({ data: { bookId: '' }, onLoad(q) { show(this.data.bookId) /* q.bookId */ } })", False),
    ],
)
def test_a_page_that_reads_none_of_its_query_keys_is_a_warning(found, page, reads):
    files = handler("return { handoff: { query: `bookId=${args.id}&from=ai` } }")
    assert found(files) == []
    assert found(files | {"pages/book.js": page}) == ([] if reads else [("unread-query", "warning")])


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("'id=' + encodeURIComponent(args.id) + '&tab=new'", {"id": None, "tab": "new"}),
        ("args.word ? `word=${args.word}` : ''", {"word": None}),
        ("{ id: args.id, page: 1, args }", {"id": None, "page": "1", "args": None}),
        ("new URLSearchParams({ id }).toString()", {"id": None}),
        ("((id) => `id=${id}`)(args.id)", {"id": None}),
        ("''", {}),
        ("args.query", None),
        ("{ ...args }", None),
    ],
)
def test_a_handoffs_query_keys_are_read_from_strings_and_objects(project, query, keys):
    (skill,) = project(handler(f"return {{ handoff: {{ query: {query} }} }}")).skills
    assert [handoff.query for handoff in skill.code.handoffs["getBook"]] == [keys]


@pytest.mark.parametrize(
    "files",
    [
        {"skill/apis/getBook.js": "async function getBook() { RETURN }"},
        {
            "skill/index.js": "const { getBook: get } = require('./all.js'); s.registerAPI('getBook', get)",
            "skill/all.js": "async function getBook() { RETURN }; module.exports = { getBook }",
        },
        {
            "skill/index.ts": "import get from './get'; s.registerAPI('getBook', get)",
            "skill/get.ts": "export default async function (args: { id: string }): Promise<Result> { RETURN }",
        },
        {
            "skill/index.js": "import * as all from './all'; s.registerAPI('getBook', args => all.get(args))",
            "skill/all/index.js": "export const get = async () => { RETURN }",
        },
        {
            "skill/index.js": "const logged = f => async a => f(a); s.registerAPI('getBook', logged(require('./get')))",
            "skill/get.js": "module.exports = () => { RETURN }",
        },
    ],
)
def test_a_handler_is_followed_through_modules(project, files):
    result = "return { handoff: { query: { id: 1 } } }"
    (skill,) = project({name: text.replace("RETURN", result) for name, text in files.items()}).skills
    assert [handoff.query for handoff in skill.code.handoffs["getBook"]] == [{"id": "1"}]


PIECES = [
    *["const a = ", "a", "a()", "a.a", "a = ", "...a", "(a) => ", "function a(a) {", "return ", "require('./index')"],
    *["{ handoff: ", "{ query: ", "{ path: ", "module.exports = ", "import a from './index';", "export default "],
    *["s.registerAPI('getBook', ", "{", "}", "} }", ")", ";", ",", " + ", " ? a : ", "`${a}`", "'", "onLoad: "],
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_code_gives_warnings_at_most(found, code):
    files = {"skill/index.js": f"s.registerAPI('getBook', () => ({{ handoff: a }}));\n{code}", "pages/book.js": code}
    assert all(severity == "warning" for _, severity in found(files))


@pytest.mark.parametrize(
    "code", ["const a = { ...b }, b = { ...a }", "const a = { query: q }, q = q + q + q", "const a = () => a(a(), a())"]
)
def test_a_cycle_in_the_code_ends(found, code):
    assert found({"skill/index.js": f"{code}; s.registerAPI('getBook', () => ({{ handoff: a }}))"}) == []

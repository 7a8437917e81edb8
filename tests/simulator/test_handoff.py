import pytest

from tests.simulator.projects import on_load, page, project, skill, trouble, words

SKILL = """const books = wx.modelContext.createSkill('skills/books')
const text = (text) => [{type: 'text', text}]
books.use(async (context, next) => { wx.setStorageSync('last', context.name); await next() })
books.use((context, next) => context.arguments.guest ? {isError: true, content: text('请先登录')} : next())
books.registerAPI('find', async ({title}) => ({content: text('ok'), handoff: {query: {title}, payload: {count: 7}}}))
books.registerAPI('throws', () => {
  return undefined.title
})
books.registerAPI('hangs', () => new Promise(() => {}))
books.registerAPI('loops', () => { for (;;) {} })
books.registerAPI('slow', () => new Promise((done) => setTimeout(() => done({content: text('ok')}), 40000)))
books.registerAPI('toasts', () => wx.showToast({title: 'hi'}))
books.registerAPI('chains', () => ({content: text('ok'), apiCalls: [{name: 'find', arguments: {title: '诗经'}}]}))
books.registerAPI('circles', () => ({content: text('ok'), apiCalls: [{name: 'circles', arguments: {}}]}))
books.registerAPI('plain', () => ({content: text('ok'), structuredContent: {token: 'abc123secret'}}))
books.registerAPI('goes', ({path}) => ({handoff: () => ({path, query: 'a=1', payload: {count: 2}})}))
books.registerAPI('names', ({path, query}) => ({handoff: {path, query, payload: {book: {title: '孟子'}}}}))
books.registerAPI('draws', () => ({structuredContent: [Date.now(), Math.random(), typeof shared, typeof window]}))
module.exports = {exported: () => ({content: text('ok')})}
"""
APP = """globalThis.shared = 1
App({globalData: {visits: 0},
  onLaunch() { wx.onAgentHandoff((handoff) => { this.globalData[handoff.pageId] = handoff }) }})
"""
LATE_CRASH = """onShow() {
  wx.login({success: (answer) => {
    const {title} = answer.book
    this.setData({title})
  }})
}"""
HARMLESS_CRASH = """onLoad() {
  getApp().tracker.count()
},
onTap() { this.setData({open: true}) }"""
LIST = "/pages/list"
APIS = dict.fromkeys(["find", "throws", "hangs", "loops", "slow", "toasts", "goes", "exported", "absent"], LIST)


@pytest.fixture(scope="module")
def app(simulate):
    files = project(
        skill(SKILL, **APIS, chains=None, circles=None, plain=None, draws=None, names=None),
        on_load(
            "list",
            """const {globalData} = getApp(), handoff = globalData[this.getPageId()]
            say([query.title, handoff?.payload?.count, wx.getStorageSync('last'), ++globalData.visits].join('|'))""",
        ),
        on_load("late", "wx.onAgentHandoff(({query, payload}) => say(query + '|' + payload.count))"),
        on_load("scene", "say(wx.getEnterOptionsSync().scene)"),
        page("crash", "<view wx:if='{{book}}'>{{book}}</view>", "onLoad(query) {\nquery.book.title }", filled=False),
        on_load("crash-first", "this.setData(query.book.title)"),
        page("crash-later", "", LATE_CRASH),
        on_load("crash-last", "say('论语'); query.book.title"),
        on_load("no-stored", "this.setData(await wx.getStorage({key: 'none'}))"),
        page("crash-idle", "", HARMLESS_CRASH),
        on_load("takes", "say(getApp().globalData[this.getPageId()].payload.book.title.length)"),
        on_load("keeps", "this.payload = getApp().globalData[this.getPageId()].payload"),
        on_load("knows", "say('孟子')", "<view>{{said}}</view><view>{{remark}}</view>"),
        page("fixed"),
        page("labelled", "<view>书名：{{title}}</view>"),
        on_load("greedy", "const all = []; for (;;) all.push(new Array(1e6).fill(1.5))"),
        on_load("pauses", "debugger; say('😀'.slice(0, 1) + 'on')"),
        page(
            "leaves",
            "",
            """onHide() { wx.setStorageSync('last', 'page') },
            onLoad() { setTimeout(this.ask, 10000) }, ask() { wx.showModal({}) }""",
        ),
        on_load("stuck", "while (true) {}"),
        on_load("frozen", "const end = Date.now() + 8000; while (Date.now() < end) {}"),
        on_load("brief", "const end = Date.now() + 200; while (Date.now() < end) {}"),
        {"app.js": APP},
    )
    return simulate(files, now="2026-12-01T10:00:00+08:00", seed=5)


def test_the_page_gets_the_query_the_payload_and_the_storage_of_the_call(app):
    sighting = app.turn("find", title="论语 & 注")
    assert "论语 & 注|7|find|1" in words(sighting)
    assert sighting.card == sighting.page == "/pages/list?title=%E8%AE%BA%E8%AF%AD%20%26%20%E6%B3%A8"
    assert sighting.picture.startswith(b"\x89PNG")
    assert not trouble(sighting)


def test_a_page_opened_directly_gets_no_handoff(app):
    assert "论语|||1" in words(app.open("list", "?title=论语"))


def test_a_card_of_the_page_metadata_has_its_own_scene(app):
    assert "1435" in words(app.case(lambda session: session.open("pages/scene", card=True)))


def test_the_handoff_may_name_another_page_which_may_listen_as_late_as_its_load(app):
    sighting = app.turn("goes", path="/pages/late?b=2")
    assert sighting.page == "/pages/late?b=2&a=1"
    assert "b=2&a=1|2" in words(sighting)


def test_a_card_for_a_page_that_does_not_exist_is_the_fault_of_the_app(app):
    sighting = app.turn("goes", path="/pages/gone")
    assert (sighting.evidence["fault"], sighting.excluded) == ("missing-page", False)


def test_a_forced_call_is_made_and_gives_the_card(app):
    outcome = app.call("chains")
    assert [(call.api, call.arguments) for call in outcome.calls] == [("chains", {}), ("find", {"title": "诗经"})]
    assert outcome.card.payload == {"count": 7}


def test_middleware_may_answer_in_place_of_the_api(app):
    outcome = app.call("find", guest=True)
    assert (outcome.refused, outcome.card, outcome.calls[0].error) == (True, None, "请先登录")


def test_an_api_may_be_exported_in_place_of_registered(app):
    assert app.call("exported").card.route == LIST


@pytest.mark.parametrize(
    ("api", "fault", "says"),
    [
        ("throws", "api-threw", "(skills/books/index.js:7)"),
        ("toasts", "api-threw", "wx.showToast is not a function"),
        ("absent", "api-threw", "absent is not registered"),
        ("hangs", "api-hung", "90 s (skills/books/index.js:9)"),
        ("loops", "api-hung", "(skills/books/index.js:10)"),
        ("circles", "api-hung", "apiCalls"),
        ("plain", "no-card", "plain returned no card"),
    ],
)
def test_an_api_that_gives_no_card_fails_its_turn_and_says_why(app, api, fault, says):
    sighting = app.turn(api)
    assert (sighting.evidence["fault"], sighting.excluded) == (fault, False)
    assert says in sighting.evidence["error"]


def test_a_slow_api_is_timed_on_the_clock_of_the_app(app):
    assert app.call("slow").calls[0].duration_ms >= 40_000


def test_a_recorded_result_holds_no_credential(app):
    outcome = app.call("plain")
    assert "abc123secret" not in str(outcome.calls)
    assert outcome.results[0]["structuredContent"]["token"] == "abc123secret"


def test_an_api_gives_the_same_time_and_random_numbers_whatever_pages_were_opened(app):
    async def steps(session, pages):
        for _ in range(pages):
            await session.open(LIST)
        return (await session.call("draws", {})).results[0]["structuredContent"]

    now, _, app_global, window = drawn = app.case(lambda session: steps(session, 0))
    assert drawn == app.case(lambda session: steps(session, 1))
    assert 0 <= now - 1_796_090_400_000 < 60_000
    assert app_global == window == "undefined"


def test_the_turns_of_a_case_share_the_running_app(app):
    async def steps(session):
        return [await session.open(LIST) for _ in range(2)]

    first, second = app.case(steps)
    assert "|||1" in words(first)
    assert "|||2" in words(second)


def test_a_script_error_names_the_file_and_the_line(app):
    evidence = app.open("crash").evidence
    assert evidence["location"] == {"file": "pages/crash.js", "line": 3}
    assert evidence["page_errors"][0].endswith("(reading 'title') (pages/crash.js:3)")
    assert evidence["first_content_ms"] is None


def unshown(sighting):
    return sighting.evidence.get("unshown", {}).get("cause")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crash-first", "load-threw"),
        ("crash-later", "load-threw"),
        ("crash-last", None),
        ("no-stored", None),
        ("crash-idle", None),
    ],
)
def test_a_script_error_matters_when_it_keeps_the_page_from_its_data(app, name, cause):
    assert unshown(app.open(name)) == cause


@pytest.mark.parametrize(
    ("name", "query", "cause"),
    [
        ("keeps", "", "payload-ignored"),
        ("labelled", "", "payload-ignored"),
        ("fixed", "", "payload-unused"),
        ("takes", "", None),
        ("knows", "", None),
        ("keeps", "title=孟子", None),
    ],
)
def test_a_payload_is_ignored_when_the_page_neither_reads_it_nor_has_its_words(app, name, query, cause):
    assert unshown(app.turn("names", path=f"/pages/{name}", query=query)) == cause


def test_an_endless_loop_is_located_and_the_next_turn_still_has_its_storage(app):
    async def steps(session):
        await session.call("plain", {})
        return await session.open("/pages/stuck"), await session.open(LIST)

    stuck, after = app.case(steps)
    assert (stuck.evidence["fault"], stuck.excluded) == ("unresponsive", False)
    assert stuck.evidence["location"] == {"file": "pages/stuck.js", "line": 3}
    assert "||plain|1" in words(after)


def test_a_page_that_eats_memory_fails_and_costs_no_other_its_turn(app):
    assert app.open("greedy").evidence["fault"] in ("crash", "unresponsive")
    assert not trouble(app.open("list"))


def test_a_debugger_statement_and_half_an_emoji_do_no_harm(app):
    assert "\N{REPLACEMENT CHARACTER}on" in words(app.open("pauses"))


def test_a_page_is_left_before_the_next_call_and_its_timers_go_with_it(app):
    async def steps(session):
        await session.open("/pages/leaves")
        return await session.tap(await session.call("find", {"title": "论语"}))

    sighting = app.case(steps)
    assert "论语|7|find|1" in words(sighting)
    assert not trouble(sighting)


def test_waiting_in_a_loop_fails_a_page_only_when_it_is_long(app):
    assert app.open("frozen").evidence["fault"] == "unresponsive"
    assert not trouble(app.open("brief"))

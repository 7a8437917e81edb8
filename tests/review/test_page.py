"""The review page, in a real Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fluency.answers.store import load_answers
from fluency.capture.plan import Plan, PlanCase, PlanTurn
from fluency.errors import UsageError
from fluency.report.writing import write_report
from fluency.running.saving import load_plan, save_plan
from fluency.values.items import ReplyFacts
from tests.report.making import pictured, reply, report_of, shot
from tests.review.answering import answer, said


@pytest.fixture
def review(review_as):
    return review_as("first")


@pytest.fixture
def page(page_of, review):
    return page_of(review)


def shows(page, **texts):
    for id, text in texts.items():
        expect(page.locator(f"#{id}")).to_contain_text(text)


def press(page, keys):
    """Like a person, wait for each picture before the next key."""
    for key in keys:
        page.locator("#shot:visible, #gone:visible, #picture:not([src])").first.wait_for(state="attached")
        page.keyboard.type(key)


def notes(review):
    return [answer.note for answer in load_answers(review.sets)]


def test_a_whole_review_is_done_by_keyboard_and_resumes_where_it_stopped(page, review, filed):
    shows(page, facts="<script>alert(1)</script>")
    press(page, "4u\ncn")
    press(page, "too early, 1 s\n1\n")
    shows(page, done="3 / 5")
    page.reload()
    shows(page, ask="Does the reply answer the user's need?")
    press(page, "\n1\n2")
    shows(page, status="Saved in mistakes/blocked")
    expect(page.locator("#finished")).to_be_visible()
    expect(page.locator("#agreement td")).to_have_text(["first and the checker", "3 / 4", "0.64"])
    assert filed() == {
        "dialog": "golden/blocked",
        "white": "golden/blank",
        "dark": "challenge/ok",
        "menu": "mistakes/blocked",
    }
    stored = [(answer.label, answer.fault, answer.note) for answer in load_answers(review.sets)]
    assert ("blank", "capture", "too early, 1 s") in stored and ("valid", None, None) in stored


def test_an_answer_that_could_not_be_saved_says_so_and_stays_open(page, tmp_path):
    (tmp_path / "sets").write_text("a file is in the way", encoding="utf-8")
    press(page, "\n")
    shows(page, error="Not saved: dialog.png", done="0 / 5")
    expect(page.locator("#queue .confirmed")).to_have_count(0)


def test_a_reload_shows_the_figures_that_another_reviewer_has_changed(page_of, review_as):
    first, second = review_as("first"), review_as("second")
    for each in (first, second):
        answer(each, dialog="blocked", menu="ok")
    page = page_of(first)
    between = page.locator("#agreement tr").last.locator("td")
    expect(between).to_have_text(["first and second", "2 / 2", "1.00"])
    answer(second, dialog="ok", menu="blocked")
    page.reload()
    expect(between).to_have_text(["first and second", "0 / 2", "-1.00"])


def test_enter_presses_the_button_that_has_the_focus(page, review):
    page.keyboard.press("Tab")
    while not page.evaluate("document.activeElement.value === 'ok'"):
        page.keyboard.press("Tab")
    press(page, "\n")
    shows(page, status="Saved in mistakes/ok", title="dialog.png")
    page.locator("#next").focus()
    press(page, "\n")
    press(page, "\n")
    shows(page, title="dark.png")
    assert said(review) == {"dialog": "ok"}


def test_enter_still_confirms_after_a_click_on_a_label(page):
    page.locator("#shot").wait_for()
    page.locator("#labels [value=ok]").click()
    press(page, "\n")
    shows(page, title="white.png", done="1 / 5")


def test_a_double_click_on_confirm_is_one_answer(page, review):
    page.locator("#shot").wait_for()
    page.locator("#confirm").dblclick()
    shows(page, title="white.png", done="1 / 5")
    assert said(review) == {"dialog": "blocked"}


def test_a_note_on_an_answer_is_stored_after_a_reload_and_after_moving_on(page, review):
    press(page, "1n")
    press(page, "a dark card")
    page.reload()
    page.locator("#previous").click()
    expect(page.locator("#note")).to_have_value("a dark card")
    shows(page, status="Saved in")
    assert notes(review) == ["a dark card"]
    page.locator("#note").fill("no mask")
    page.locator("#next").click()
    page.locator("#previous").click()
    shows(page, status="Saved in")
    assert notes(review) == ["no mask"]


def test_a_note_without_an_answer_is_kept_and_answers_nothing(page, review):
    page.locator("#note").fill("ask the designer")
    page.locator("#next").click()
    expect(page.locator("#note")).to_have_value("")
    page.reload()
    expect(page.locator("#note")).to_have_value("ask the designer")
    shows(page, status="until you answer", done="0 / 5")
    press(page, "1")
    shows(page, done="1 / 5")
    assert notes(review) == ["ask the designer"]


def test_identical_pictures_share_a_correction(page_of, review_as, filed, tmp_path):
    root = tmp_path / "shots"
    twins = [pictured(shot(case, "failed"), root / "dialog.png", root) for case in ("one", "other")]
    write_report(report_of(twins, root=root), tmp_path / "out")
    page = page_of(review_as("first"))
    press(page, "1\n\n")
    shows(page, title="other", status="Saved in mistakes/ok", done="2 / 2")
    assert filed() == {"dialog": "mistakes/ok"}
    press(page, "2")
    shows(page, status="Saved in golden/blocked")


def test_an_older_tab_cannot_overwrite_a_correction_unawares(page, tab, review):
    # Otherwise the older tab would learn of the correction as it gets the focus.
    page.route("**/state", lambda route: route.abort())
    newer = tab(page.url)
    press(newer, "1")
    shows(newer, done="1 / 5")
    press(page, "2\n")
    shows(page, error="another tab", done="1 / 5")
    expect(page.locator("#queue .corrected")).to_have_count(1)
    assert said(review) == {"dialog": "ok"}
    page.keyboard.press("ArrowLeft")
    press(page, "3")
    shows(page, status="Saved in mistakes/blank")
    expect(page.locator("#error")).to_be_hidden()


def test_the_open_page_goes_on_after_a_restart_with_what_was_answered_meanwhile(review_as, serving, tab):
    with serving(review_as("first"), port=None) as server:
        page = tab(server.url)
        expect(page.locator("#shot")).to_be_visible()
    press(page, "1\n")
    shows(page, error="has stopped", title="white.png", done="0 / 5")
    # By its second try, the page knows why the picture did not come.
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/state"))
    page.keyboard.type("1\n")
    expect(page.locator("#gone")).to_be_hidden()
    with serving(review := review_as("first"), port=None):
        expect(page.locator("#shot")).to_be_visible()
        shows(page, title="white.png", done="1 / 5")
        press(page, "\n")
        shows(page, done="2 / 5")
        expect(page.locator("#error")).to_be_hidden()
    assert said(review) == {"dialog": "ok", "white": "blank"}


def test_enter_during_chinese_composition_does_not_submit(page, review):
    page.keyboard.press("n")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "meng", "selectionStart": 4, "selectionEnd": 4})
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    devtools.send("Input.insertText", {"text": "蒙层"})
    # As Safari sends it: after the composition has ended.
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    shows(page, title="dialog.png", done="0 / 5")
    press(page, "\n")
    shows(page, done="1 / 5")
    assert notes(review) == ["蒙层"]


def test_the_end_says_how_many_passes_were_not_sampled_and_how_to_make_answers_count(page_of, review_as):
    page = page_of(review_as("first", sample=0))
    press(page, "\n\n\n1")
    expect(page.locator("#finished")).to_be_visible()
    shows(page, finished="Passes that were not sampled: 1.", counting=re.compile(r"--sets .*\[review\]", re.DOTALL))


def test_a_chinese_page_has_no_english_of_ours(page_of, review_as, tmp_path):
    root, facts = tmp_path / "shots", ReplyFacts(shown=(), missing=("拿铁",))
    items = [
        shot("弹窗", "failed", confidence=0.9, evidence={"pixels": {"verdict": "ok"}}),
        reply("点单", "pending", "page", reply_facts=facts),
    ]
    write_report(report_of([pictured(item, root / "dialog.png", root) for item in items], root=root), tmp_path / "out")
    page = page_of(review_as("甲"), "zh")
    seen = ""
    for _ in items:
        press(page, "1")
        shows(page, status="已")
        seen += page.locator("body").inner_text()
        page.keyboard.press("ArrowRight")
    typed_by_users = r"/[\w/.-]+|fluency|review|run|check|score|sets|Ctrl|CI"
    assert re.findall(r"[A-Za-z]{2,}", re.sub(typed_by_users, "", seen)) == []
    assert "页面上都没有" in seen


def test_blaming_the_checker_asks_for_the_right_verdict(page, review):
    press(page, "k\n")
    shows(page, status="what is the right verdict?", title="dialog.png")
    assert said(review) == {}
    press(page, "1")
    shows(page, status="Saved in mistakes/ok")
    assert [(answer.label, answer.fault) for answer in load_answers(review.sets)] == [("ok", "checker")]


def test_no_answer_is_taken_while_the_picture_is_loading(page, review):
    held = []
    page.locator("#shot").wait_for()
    page.route("**/picture/*", lambda route: held.append(route))
    with page.expect_request("**/picture/*"):
        page.keyboard.press("ArrowRight")
    page.keyboard.type("1c\n")
    shows(page, status="until the picture is shown", title="white.png")
    held[0].continue_()
    press(page, "\n")
    shows(page, done="1 / 5")
    assert said(review) == {"white": "blank"}


def test_a_page_item_whose_picture_is_missing_takes_no_answer_and_does_not_hold_up_the_end(
    page_of, review_as, tmp_path
):
    items = [reply("order", "pending", "page", screenshot="lost.png"), shot("dialog", "failed")]
    write_report(report_of(items, root=tmp_path / "shots"), tmp_path / "out")
    page = page_of(review := review_as("first"))
    press(page, "\n1")
    shows(page, gone="missing", done="1 / 2")
    expect(page.locator("#finished")).to_be_visible()
    with pytest.raises(UsageError, match="missing"):
        answer(review, order="valid")
    assert said(review) == {"dialog": "blocked"}


def test_the_end_shows_the_advice_without_scrolling(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    press(page, "\n\n\n1\n\n")
    shows(page, finished="Commit")
    expect(page.locator("#counting")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_the_picture_the_buttons_and_an_error_together(page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 720})
    (tmp_path / "sets").write_text("a file is in the way", encoding="utf-8")
    page.locator("#queue button").nth(2).click()
    page.locator("#shot").wait_for()
    page.locator("#confirm").click()
    page.locator("#next").click()
    for part in ("picture", "labels", "confirm", "error"):
        expect(page.locator(f"#{part}")).to_be_in_viewport(ratio=0.99)
    picture = page.locator("#picture").bounding_box()
    assert picture["y"] + picture["height"] <= page.locator("#controls").bounding_box()["y"]


def test_no_secret_reaches_the_page_or_the_stored_answers(page_of, review_as, tmp_path):
    root, address = tmp_path / "shots", "https://shop.example.test/order?id=7&token=hunter2hunter2"
    item = replace(reply("order", "pending", "page"), query=address, reply=address, reason=address)
    write_report(report_of([pictured(item, root / "menu.png", root)], root=root), tmp_path / "out")
    page = page_of(review_as("first"))
    page.locator("#note").fill(address)
    page.locator("#shot").wait_for()
    page.locator("#labels [value=valid]").click()
    shows(page, done="1 / 1", facts="id=7")
    stored = [*tmp_path.glob("sets/answers/*"), root / "judgements.json"]
    texts = [page.request.get(f"{page.url}state").text(), *(file.read_text(encoding="utf-8") for file in stored)]
    assert [("id=7" in text, "hunter2" in text) for text in texts] == [(True, False)] * 3


def test_one_key_adds_a_failed_turn_to_the_teams_plan_once(page_of, review_as, tmp_path):
    cases = [PlanCase(id="dialog", turns=[PlanTurn(open="/pages/dialog/index")])]
    save_plan(Plan(project=str(tmp_path), cases=cases), tmp_path / "shots/plan.yaml", "en")
    page = page_of(review_as("first"))
    for status in ("Added to", "has this turn already"):
        press(page, "m")
        shows(page, status=status)
    (case,) = load_plan(tmp_path / "plan.yaml")[0].cases
    assert (case.tags, case.turns[0].open) == (["must-pass"], "/pages/dialog/index")
    press(page, "1")
    expect(page.locator("#keep")).to_be_hidden()


def test_an_undecided_page_needs_a_verdict_and_joins_the_challenge_set(page_of, review_as, filed, tmp_path):
    root, item = tmp_path / "shots", shot("dark", "excluded", cause="undecided", verdict=None)
    write_report(report_of([pictured(item, root / "dark.png", root)], root=root), tmp_path / "out")
    page = page_of(review_as("first"))
    press(page, "\n")
    shows(page, why="could not tell", status="Choose an answer first")
    press(page, "1")
    shows(page, done="1 / 1")
    assert filed() == {"dark": "challenge/ok"}

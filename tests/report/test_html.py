import base64
import random
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import cv2
import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from fluency.report import html
from fluency.report.writing import write_report
from fluency.values.text import printable
from fluency.values.verdict import Stretch
from tests.report.making import HOSTILE, pictured, reply, report_of, scorecard_report, shot, source_report, trials

JENKINS_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';"
LOADED = "images => images.map(image => image.naturalWidth > 0)"


@pytest.fixture(scope="module")
def items(screens):
    with Image.open(screens / "blocked" / "dialog.png") as image:
        width, height = image.size
    marked = {"size": (width, height), "region": (width // 4, height // 2, width // 2, height // 4)}
    turn = {"query": "来一杯拿铁", "trace": "order/trace #1.zip", **marked}
    order = [*trials("order", "+x", device="iPhone", **turn), *trials("order", "++", device="Pixel")]
    files = {"passed": screens / "ok" / "menu.png", "failed": screens / "blocked" / "dialog.png"}
    return [pictured(item, files[item.status], screens) for item in (shot("menu"), *order)]


@pytest.fixture
def opened(browser, tmp_path):
    """Write a report and open it with no network."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 900})

    def open_report(report):
        write_report(report, tmp_path)
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    context.close()


def test_the_page_is_one_file_in_the_specifications_order(opened, items, screens):
    page = opened(scorecard_report(items, root=screens, lang="zh"))
    assert page.locator("h2").all_inner_texts() == ["基础信息", "评测结果", "指标详情"]
    assert page.locator(".metric h3").all_inner_texts() == ["服务交付", "交互体验", "性能质量", "场景覆盖"]
    assert page.locator("#details h3").first.get_attribute("id") == "failures"
    assert page.locator("script, link, img:not([src^='data:'])").count() == 0
    assert page.locator("img").evaluate_all(LOADED) == [True] * 9


def test_a_failure_shows_its_region_advice_trace_and_waiver(opened, items, screens):
    card = opened(report_of(items, root=screens)).locator(".item")
    picture, region = card.locator("img").bounding_box(), card.locator(".region").bounding_box()
    assert region["x"] - picture["x"] == pytest.approx(picture["width"] / 4, abs=4)
    assert region["y"] - picture["y"] == pytest.approx(picture["height"] / 2, abs=4)
    assert "A dialog covers the page." in card.inner_text() and "Open it later." in card.inner_text()
    assert card.get_by_text("trace #1.zip").evaluate("link => link.href") == (screens / "order/trace #1.zip").as_uri()
    assert card.locator("pre").text_content().startswith('[[gate.waivers]]\ncase = "order"\nturn = 1\n')


def test_a_cases_devices_and_trials_stand_side_by_side(opened, items, screens):
    tiles = opened(report_of(items, root=screens)).locator(".case .tile").all()
    assert len(tiles) == 4
    assert len({tile.bounding_box()["y"] for tile in tiles}) == 1
    assert tiles[1].inner_text().split("\n") == ["blocked", "iPhone", "trial 2"]


def test_users_text_stays_text_and_fits_a_phone(opened, items, screens):
    text = HOSTILE + "W" * 200
    fields = {"query": text, "page": text, "device": text, "trace": f"javascript:{text}", "evidence": {text: text}}
    page = opened(scorecard_report([*items, *trials(text, "+x.", **fields)], root=screens, text=text))
    assert page.locator("script").count() == 0
    assert all(link.startswith("file:") for link in page.locator("a[href]").evaluate_all("all => all.map(a => a.href)"))
    assert printable(text) in page.locator("#facts").inner_text()
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_picture_that_changed_since_it_was_judged_is_not_shown(opened, screens):
    page = opened(report_of([shot("blocked/dialog", "failed", sha256="0" * 64)], root=screens))
    assert page.locator("img").count() == 0
    assert "missing or has changed" in page.locator(".item").inner_text()


@pytest.fixture
def published(browser, tmp_path):
    """Write a report, and serve only its folder, under Jenkins's policy."""

    class Jenkins(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", JENKINS_POLICY)
            self.send_header("X-Content-Type-Options", "nosniff")
            super().end_headers()

    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Jenkins, directory=tmp_path / "out")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def publish(report):
            write_report(report, tmp_path / "out", separate_assets=True)
            page.goto(f"http://127.0.0.1:{server.server_port}/report.html")
            return page

        yield publish
        server.shutdown()
    page.close()
    assert [text for text in complaints if "Content Security Policy" in text] == []


def enlarged_width(page):
    picture = page.locator(".viewer:visible img")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    return min(picture.evaluate("image => image.naturalWidth"), picture.bounding_box()["width"])


def test_under_jenkinss_policy_pictures_show_and_a_failing_one_can_be_read(published, items, screens):
    page = published(scorecard_report(items, root=screens))
    assert page.locator("img:visible").evaluate_all(LOADED) == [True] * 6
    assert page.locator(".item .region").evaluate("box => getComputedStyle(box).fill") == "none"
    page.locator(".item .picture").click()
    scrolled = page.evaluate("scrollY")
    assert enlarged_width(page) == 480
    page.get_by_role("button", name="Close").click()
    assert (page.locator(".viewer:visible").count(), page.evaluate("scrollY")) == (0, scrolled)


def test_under_jenkinss_policy_the_page_narrows_by_verdict_cause_case_and_device(published):
    white = {"verdict": "blank", "cause": "white", "cause_name": "White page"}
    items = [shot(case, "failed", device=device) for case in ("order", "pay") for device in ("iPhone", "Pixel")]
    page = published(report_of([*items, shot("cart", "failed", device="Pixel", **white), shot("menu")]))

    def shown():
        return [
            name.strip()
            for name in page.locator(".member > details > summary:visible, .name:visible").all_inner_texts()
        ]

    page.get_by_label("Device").select_option("Pixel")
    assert shown() == ["order / Pixel", "pay / Pixel", "cart / Pixel"]
    page.get_by_label("Case").select_option("pay")
    assert shown() == ["pay / Pixel"] and page.locator(".item:visible").count() == 1
    page.get_by_role("button", name="Show all").click()
    assert len(shown()) == 5
    page.get_by_label("Cause").select_option("White page")
    assert shown() == ["cart / Pixel"]
    page.get_by_role("button", name="Show all").click()
    page.get_by_label("Verdict").select_option("ok")
    assert page.locator(".part:visible").all_inner_texts() == ["Cases that passed 1"]


def test_a_problem_is_one_card_that_opens_to_each_of_its_failures(opened, screens):
    advert = [pictured(shot(f"case-{n}", "failed"), screens / "blocked" / "coupon.png", screens) for n in range(20)]
    page = opened(report_of(advert, root=screens))
    assert page.locator(".item").count() == page.locator("img:visible").count() == 1
    assert "20 failures in 20 cases" in page.locator(".item").inner_text()
    page.locator("#cases").get_by_role("link", name="case-7").click()
    member = page.locator(".member:has(> [open])")
    assert 'case = "case-7"' in member.locator("pre").text_content()
    member.locator(".picture").click()
    assert enlarged_width(page) == 480


def test_a_case_has_passed_only_if_it_has_in_every_metric(opened):
    items = [*map(shot, "abcd"), reply("a", "passed"), reply("b", "failed"), reply("c", "pending")]
    page = opened(report_of(items))
    sections = [section.inner_text().split("\n") for section in page.locator("#cases > section").all()]
    assert sections == [
        ["Cases with a failure 1", "b text validity: failed"],
        ["Cases not wholly evaluated 1", "c text validity: pending"],
        ["Cases that passed 2", "ok", "a", "ok", "d"],
    ]
    assert "cases 4" in page.locator("#facts").inner_text()


def test_a_recording_shows_a_frame_of_each_stretch_and_says_its_longest_blank(opened, screens, tmp_path):
    film = cv2.VideoWriter(str(tmp_path / "film.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 4, (180, 390))
    for name in ["ok/menu.png"] * 4 + ["black/black.png"] * 8 + ["ok/menu.png"] * 4:
        film.write(cv2.resize(cv2.imread(str(screens / name)), (180, 390)))
    film.release()
    timeline = (Stretch(0, 1000, "ok", None), Stretch(1000, 3000, "black", "black"), Stretch(3000, 4000, "ok", None))
    item = shot("film", "failed", timeline=timeline, longest_wait_ms=2000, moment_ms=2000)
    card = opened(report_of([pictured(item, tmp_path / "film.mp4", tmp_path)], root=tmp_path)).locator(".item")

    def is_dark(image):
        jpeg = base64.b64decode(image.get_attribute("src").partition(",")[2])
        return ImageStat.Stat(Image.open(BytesIO(jpeg)).convert("L")).mean[0] < 60

    frames = card.locator(".frames span").all()
    assert [(frame.inner_text(), is_dark(frame.locator("img"))) for frame in frames] == [
        ("0.0 to 1.0 s ok", False),
        ("1.0 to 3.0 s black", True),
        ("3.0 to 4.0 s ok", False),
    ]
    assert is_dark(card.locator(".picture img"))
    assert "Longest blank\n2.0 s, from 1.0 to 3.0 s" in card.inner_text()


def test_pictures_shrink_until_the_page_fits_and_every_failure_can_still_be_read(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(html, "PAGE_BYTES", 500_000)
    failures = []
    for number in range(20):
        file = tmp_path / f"{number}.jpg"
        Image.frombytes("RGB", (480, 640), random.Random(number).randbytes(480 * 640 * 3)).save(file)
        failures.append(pictured(shot(str(number), "failed", reason=str(number)), file, tmp_path))
    page = opened(report_of(failures, root=tmp_path))
    assert (tmp_path / "report.html").stat().st_size < 510_000
    assert page.locator(".item img").evaluate_all(LOADED) == [True] * 20
    page.locator(".item .picture").last.click()
    assert enlarged_width(page) == 480


def test_lists_are_cut_until_the_text_fits_and_the_page_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "PAGE_BYTES", 200_000)
    monkeypatch.setattr(html, "LONGEST_LIST", 200)
    turns = [shot("long", "failed", id=str(turn), turn=turn, reply="很长" * 300) for turn in range(1, 301)]
    write_report(report_of(turns), tmp_path)
    page = (tmp_path / "report.html").read_bytes()
    assert len(page) < 200_000
    assert b"300 failures in 1 case" in page and b"more in report.json" in page


def test_a_page_that_passed_can_be_enlarged_and_escape_closes_it(published, items, screens):
    page = published(report_of(items, root=screens))
    page.locator(".gallery .tile img").click()
    assert enlarged_width(page) == 480
    page.keyboard.press("Escape")
    assert page.locator(".viewer:visible").count() == 0


def test_filtered_to_one_case_a_shared_problem_shows_that_cases_picture_and_times(published, screens):
    def covered(case, file, seconds):
        item = shot(case, "failed", cause="fullscreen-ad", reason=f"It stays for {seconds} s.")
        return pictured(item, screens / "blocked" / file, screens)

    page = published(report_of([covered("cart", "coupon.png", 2), covered("pay", "dialog.png", 5)], root=screens))
    card = page.locator(".item")
    for case, own, other in (("pay", 5, 2), ("cart", 2, 5)):
        page.get_by_label("Case").select_option(case)
        assert [image.get_attribute("alt") for image in card.locator("img:visible").all()] == [case]
        assert card.inner_text().count(f"for {own} s") == 1 and f"for {other} s" not in card.inner_text()


def test_filters_that_match_nothing_say_so_and_offer_a_way_back(published):
    page = published(report_of([shot("order", "failed", device="iPhone"), shot("pay", "failed", device="Pixel")]))
    message = page.get_by_text("Nothing matches")
    page.get_by_label("Case").select_option("order")
    expect(message).to_be_hidden()
    page.get_by_label("Device").select_option("Pixel")
    expect(message).to_be_visible()
    assert page.locator(".listed").inner_text().strip() == ""
    message.get_by_role("button").click()
    expect(message).to_be_hidden()
    assert page.locator(".member:visible").count() == 2


def test_two_waivers_pasted_in_a_row_are_valid_toml(opened):
    page, pasted = opened(report_of([shot("a", "failed"), shot("b", "failed", cause="login")])), ""
    for card in page.locator(".item").all():
        card.get_by_text("Waive this failure").click()
        card.locator("pre").click()
        pasted += page.evaluate("getSelection().toString()")
    assert [waiver["case"] for waiver in tomllib.loads(pasted)["gate"]["waivers"]] == ["a", "b"]


def test_a_turn_from_source_reads_as_the_user_would_meet_it_and_opens_to_its_trace(opened, screens):
    page = opened(source_report(screens))
    turn = page.locator(".exchange").first
    seen = ["来一杯拿铁", 'searchDrinks({"keyword": "拿铁"})', "已为你选好拿铁", "去下单", "shop/pages/order.js:12"]
    assert sorted(seen, key=turn.inner_text().index) == seen
    assert turn.locator("img").count() == 1
    turn.get_by_text("Trace of this turn").click()
    assert all(words in turn.inner_text() for words in ("tiny-model", "1,234", '{"drinkId": 7}', "42 ms", "Model says"))
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

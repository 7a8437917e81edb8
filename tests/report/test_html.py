import random
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from fluency.report import html
from fluency.report.writing import write_report
from fluency.values.text import printable
from tests.report.making import HOSTILE, pictured, report_of, scorecard_report, shot, trials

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
    assert page.locator("img").evaluate_all(LOADED) == [True] * 6


def test_a_failure_shows_its_region_advice_trace_and_waiver(opened, items, screens):
    card = opened(report_of(items, root=screens)).locator(".item")
    picture, region = card.locator("img").bounding_box(), card.locator(".region").bounding_box()
    assert region["x"] - picture["x"] == pytest.approx(picture["width"] / 4, abs=4)
    assert region["y"] - picture["y"] == pytest.approx(picture["height"] / 2, abs=4)
    assert "A dialog covers the page." in card.inner_text() and "Open it later." in card.inner_text()
    assert card.get_by_text("trace #1.zip").evaluate("link => link.href") == (screens / "order/trace #1.zip").as_uri()
    assert card.locator("pre").text_content().startswith('[[gate.waivers]]\ncase = "order"\ncause = "dialog"\n')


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


def test_separate_assets_show_under_jenkinss_policy(browser, items, screens, tmp_path):
    class Jenkins(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", JENKINS_POLICY)
            self.send_header("X-Content-Type-Options", "nosniff")
            super().end_headers()

    write_report(scorecard_report(items, root=screens), tmp_path, separate_assets=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Jenkins, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page, complaints = browser.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(f"http://127.0.0.1:{server.server_port}/report.html")
        server.shutdown()
    assert [text for text in complaints if "Content Security Policy" in text] == []
    assert page.locator("img").evaluate_all(LOADED) == [True] * 6
    assert page.locator(".item .region").evaluate("box => getComputedStyle(box).fill") == "none"
    page.close()


def test_pictures_shrink_until_the_page_fits_and_every_failure_keeps_one(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "PAGE_BYTES", 500_000)
    monkeypatch.setattr(html, "MIN_PICTURE_BYTES", 0)
    Image.frombytes("RGB", (360, 780), random.Random(0).randbytes(360 * 780 * 3)).save(tmp_path / "noise.jpg")
    failures = [pictured(shot(str(number), "failed"), tmp_path / "noise.jpg", tmp_path) for number in range(45)]
    write_report(report_of(failures, root=tmp_path), tmp_path)
    page = (tmp_path / "report.html").read_bytes()
    assert len(page) < 510_000
    assert page.count(b"<img ") == 45
